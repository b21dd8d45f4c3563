// Explains an edited line as copies from the old line and constant text.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rewrite/features.h"
#include "engine/rewrite/stretches.h"

namespace inferex::rewriting {

/// One reading of the first place where a line was edited.
struct Alignment {
  struct Segment {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The result holds a copy of it.
    bool is_kept = false;
    /// It is dropped, and a new word or number stands in its place.
    bool is_overwritten = false;
    /// It is kept, as a part of a longer name.
    bool is_renamed = false;
    /// It is a number that gets zeros in front, so its length matters.
    bool is_padded = false;
    /// It is one word, and is written after a new dot that follows a name.
    bool follows_dot = false;
    bool operator==(const Segment&) const = default;
  };

  /// A copy of a segment, or else constant text.
  struct Output {
    std::optional<std::size_t> segment;
    std::string_view text;
    Substitution::Case letter_case = Substitution::Case::kept;
    bool operator==(const Output&) const = default;
  };

  std::string_view line;
  /// The part of the line that is replaced. It is empty where text is only inserted.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// They tile that part.
  std::vector<Segment> segments;
  std::vector<Output> outputs;
  /// It moves or repeats some text.
  bool reorders = false;
  bool repeats = false;
  bool changes_case = false;
  /// It covers all that was changed in the line.
  bool is_whole = false;
  /// It was found for another pair.
  bool is_carried_over = false;
  /// Its constant text holds a word of the line.
  bool retypes = false;
  /// It could lie further on, and people add at the last such place.
  bool inserts_early = false;
  /// `).trim(` is `.trim()` read from the wrong place.
  bool types_unpaired = false;
  /// Tokens in the replaced part that start or end the result too.
  std::size_t shared_tokens = 0;
  float cost_of_stretches = 0;

  [[nodiscard]] std::string_view text_of(const Segment& segment) const {
    return line.substr(segment.begin, segment.end - segment.begin);
  }
  [[nodiscard]] bool is_same_as(const Alignment& other) const {
    return line.data() == other.line.data() && begin == other.begin && segments == other.segments &&
           outputs == other.outputs;
  }
  void charge(Account& account) const;
};

/// The likeliest readings of one of `all` the pairs. Some cover only the start of the edit, in case
/// the rest is the same edit again.
[[nodiscard]] std::vector<Alignment> align(const LinePair& pair, std::span<const LinePair> all,
                                           bool case_changes);

/// `stretches` are what stands for the old line's part from `begin` to `end`.
[[nodiscard]] Alignment alignment_of(const LinePair& pair, std::vector<Stretch> stretches,
                                     std::size_t begin, std::size_t end, float cost);

/// Whether doing the same twice or more along the line could give the pair's result.
[[nodiscard]] bool may_recur(const Alignment& first, const LinePair& pair);

}  // namespace inferex::rewriting
