// Follows a partial pattern through many lines at once. The lines lie side by side in one bit
// vector, with a bit for each place where the pattern so far may have ended. A run of a class is
// then one addition, whose carry travels along it.
#pragma once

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

  using Tally = Neighbours::Tally;

  explicit Reach(const Vocabulary& vocabulary);

  [[nodiscard]] const Bits& everywhere() const { return everywhere_; }

  /// Moves the places past the edge. It may keep too many, but never too few.
  void follow(const Edge& edge, Bits& places);
  /// Drops the places in each edited line that lie past its first change.
  void start_edit(Bits& places) const;

  /// Whether a place is left in every edited line.
  [[nodiscard]] bool meets_edits(const Bits& places) const;
  /// Whether one is left in some line that must stay as it is.
  [[nodiscard]] bool meets_spared(const Bits& places) const;
  /// The neighbours in which one is left.
  [[nodiscard]] Tally tally(const Bits& places) const;

 private:
  struct Row {
    std::string_view text;
    std::size_t first_word = 0;
    std::size_t end_word = 0;
  };

  const Bits& bits_of(std::uint16_t members);
  const Bits& bits_of_byte(char byte);
  template <class Holds>
  [[nodiscard]] Bits bits_where(Holds holds) const;
  [[nodiscard]] static bool has_place(const Bits& places, const Row& row);
  void follow_text(std::string_view text, Bits& places);
  void follow_run(const Edge& edge, Bits& places);

  const Vocabulary& vocabulary_;
  /// The edited lines, the lines that must stay, and the neighbours.
  std::vector<Row> rows_;
  std::size_t edited_count_ = 0;
  std::size_t pair_count_ = 0;
  Bits everywhere_;
  Bits before_changes_;
  Bits line_starts_;
  Bits line_ends_;
  Bits after_no_word_;
  Bits before_no_word_;
  Bits continuations_;
  /// Each is built on first use.
  std::vector<Bits> bytes_;
  std::vector<Bits> classes_;
  Bits scratch_;
};

}  // namespace inferex::rewriting
