// Explains an edited line as copies from the old line and constant text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/rewrite/rewrite.h"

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
  /// Its constant text holds a word of the line.
  bool retypes = false;
  float cost = 0;
};

/// The likeliest readings, cheapest first. Some cover only the start of the edit, in case the rest
/// is the same edit again.
[[nodiscard]] std::vector<Alignment> align(const LinePair& pair, bool case_changes);

}  // namespace inferex::rewriting
