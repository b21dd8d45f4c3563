// Follows a partial pattern through many lines at once. The lines lie side by side in one bit
// vector, with a bit for each place where the pattern so far may have ended. A run of a class is
// then one addition, whose carry travels along it.
//
// The pairs come first, so that most patterns fail before the neighbours are looked at. Each edited
// line is there three times: for the match that is wanted, for stray matches elsewhere in it, and
// for rivals, which an engine would try before the path through the lattice.
#pragma once

#include <tsl/robin_map.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rewrite/lattice.h"

namespace inferex::rewriting {

class Reach {
 public:
  using Bits = std::vector<std::uint64_t>;
  using Places = std::span<std::uint64_t>;

  /// Where each edited line must have got to at a place in the aligned one.
  struct Checkpoint {
    std::size_t at = 0;
    Bits allowed;
  };

  enum class Outcome : std::uint8_t { goes_on, loses_an_edit, is_overtaken };

  Reach(const Vocabulary& vocabulary, std::span<const LinePair> edits,
        std::span<const std::string_view> spared);

  /// The places before any atom.
  [[nodiscard]] const Bits& start() const { return start_; }
  [[nodiscard]] std::size_t pair_words() const { return pair_words_; }
  [[nodiscard]] std::vector<Checkpoint> checkpoints_of(const Plan& plan) const;

  /// Moves the places in the pairs past the edge. It may keep too many, but never too few.
  Outcome follow_in_pairs(const Plan& plan, std::span<const Checkpoint> checkpoints,
                          const Edge& edge, Places places);
  /// The same in the neighbours. Gives those in which a place is left.
  Neighbours::Set follow_in_neighbours(const Edge& edge, Places places);

  /// Whether one is left in some line that must stay as it is.
  [[nodiscard]] bool meets_spared(Places places) const;
  /// Whether some stray match or rival is left.
  [[nodiscard]] bool has_other_matches(Places places, bool is_anchored) const;

 private:
  struct Row {
    std::string_view text;
    std::size_t first_word = 0;
    std::size_t end_word = 0;
  };

  /// `places` are the words from `first` on.
  void follow(const Edge& edge, Places places, std::size_t first);
  void follow_text(std::string_view text, Places places, std::size_t first);
  void follow_run(const Edge& edge, Places places, std::size_t first);
  bool follow_rivals(const Plan& plan, const Edge& edge, Places places) const;
  const Bits& bits_of(std::uint16_t members);
  /// Where the text starts.
  const Bits& bits_of(std::string_view text);

  const Vocabulary& vocabulary_;
  std::vector<Row> rows_;
  std::size_t edit_count_ = 0;
  /// The words of one copy of the edited lines.
  std::size_t edit_words_ = 0;
  std::size_t pair_words_ = 0;
  std::size_t first_neighbour_ = 0;
  std::vector<std::size_t> first_changes_;
  Bits start_;
  Bits everywhere_;
  Bits line_starts_;
  Bits line_ends_;
  Bits after_no_word_;
  Bits before_no_word_;
  Bits continuations_;
  /// For each ASCII character, one vector after the other.
  Bits ascii_;
  /// The row and offset of each other byte.
  std::vector<std::pair<std::size_t, std::size_t>> past_ascii_;
  /// Each is built on first use.
  std::vector<Bits> classes_;
  tsl::robin_map<std::string_view, Bits> texts_;
  Bits scratch_;
  Bits gathered_;
};

}  // namespace inferex::rewriting
