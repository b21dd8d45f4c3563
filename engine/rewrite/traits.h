// Whether a pattern meets another line as it met the edited ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/rewrite/replace.h"

namespace inferex::rewriting {

/// What can be told of the matches in one line without knowing the intent.
struct Traits {
  bool starts_line = true;
  bool ends_line = true;
  bool keeps_words_whole = true;
  bool keeps_brackets_paired = true;
  bool keeps_match_paired = true;
  bool lies_between_digits = true;
  /// Neither the whole result nor what it adds is there already.
  bool is_needed = true;
  bool adds_something_new = true;
  std::size_t matches = 0;
  /// A hash of the columns in which the match and its groups start and end, and of whether they
  /// take them whole.
  std::uint64_t columns = 1;
  /// A bit for each group that always holds a number.
  unsigned numbers = ~0U;

  void add(std::string_view line, std::string_view delimiter, const Match& match,
           std::string_view replacement);
};

/// From 0 to 1: how far a line's matches differ from those in every edited line.
[[nodiscard]] float oddness(const Traits& line, std::span<const Traits> edited, float uniformity,
                            bool names_a_word);

/// The delimiters in the text, but for those in quotes.
[[nodiscard]] std::size_t columns_before(std::string_view text, std::string_view delimiter);

}  // namespace inferex::rewriting
