// Compares what a substitution does to a line with what the user did to theirs. Nearly all is read
// from the line and its result, so that it does not matter how the pattern was spelt.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/rewrite/features.h"
#include "engine/rewrite/replace.h"
#include "engine/rewrite/rewrite.h"

namespace inferex::rewriting {

/// The part of a line that differs from its result, in whole words, and the words around it.
struct Core {
  explicit Core(const LinePair& pair);

  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view old_text;
  std::string_view new_text;
  std::string_view left_word;
  std::string_view right_word;
  /// The name before the innermost bracket that is open there.
  std::string_view callee;
  /// With all that touches it, up to spaces.
  std::string_view token;
  bool is_in_string = false;
  bool is_in_comment = false;
};

/// What only the matches in a line can tell.
struct Matches {
  std::size_t count = 0;
  bool keep_words_whole = true;
  bool are_paired = true;
  bool have_paired_groups = true;
  /// Neither the whole replacement nor what it adds is there already.
  bool are_needed = true;
  /// A bit for each group that always holds a number, and for each that never holds a space.
  unsigned numbers = ~0U;
  unsigned tokens = ~0U;
  /// A bit for the start and the end of the match, and then of each group, unless it ever tears a
  /// token such as `job.id` or `1.0rc1`.
  unsigned whole_edges = ~0U;

  void add(std::string_view line, const Match& match, std::string_view replacement);
};

/// A hash for each feature from `other_left_word` on. In an edit, 0 agrees with anything.
class Traits {
 public:
  static constexpr Feature first = "other_left_word"_f;
  static constexpr std::size_t count = rows_between(first, "other_words_around"_f);

  /// The ends of a part of a line say nothing of what lies beyond them.
  Traits(const LinePair& pair, std::string_view delimiter, bool is_part = false);

  void take(const Matches& matches);
  [[nodiscard]] std::uint64_t operator[](Feature feature) const {
    return values_[rows_between(first, feature)];
  }
  /// A bit for each that differs from the edit's.
  [[nodiscard]] std::uint64_t differences_from(const Traits& edit) const;

 private:
  void set(Feature feature, std::uint64_t value) { values_[rows_between(first, feature)] = value; }

  std::array<std::uint64_t, count> values_{};
};

/// The text with `a` for each run of letters, `0` for each of digits, and one space for several.
[[nodiscard]] std::string shape_of(std::string_view text);

/// The first word or mark.
[[nodiscard]] std::string_view head_of(std::string_view line);

/// The first word of `text` that `other` lacks.
[[nodiscard]] std::string_view first_word_lost(std::string_view text, std::string_view other);

/// The delimiters in the text, but for those in quotes.
[[nodiscard]] std::size_t columns_before(std::string_view text, std::string_view delimiter);

}  // namespace inferex::rewriting
