// What sets the dialects apart, as data. docs/dialects.md gives the reasons.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/dialects/dialect.h"

namespace inferex::printing {

struct Syntax {
  /// For messages.
  std::string_view title;
  /// Options that stand before everything else.
  std::string_view prefix;
  std::string_view start = "\\A";
  std::string_view end = "\\z";
  std::string_view group = "(?:";
  /// Opens a named group. Empty where groups have only numbers.
  std::string_view named_group = "(?<";
  /// An ASCII word boundary. Empty where it takes lookaround.
  std::string_view boundary = "\\b";
  /// The ASCII spaces, as an item of a class.
  std::string_view space = "\\s";
  /// Whether `\d` and `\w` mean the ASCII sets.
  bool ascii_shorthands = true;
  /// Whether it has `\p{L}`.
  bool properties = true;
  bool lookahead = true;
  /// Whether `.` refuses the line feed and nothing else.
  bool exact_dot = true;
  std::uint32_t max_count = 1'000'000;
};

[[nodiscard]] const Syntax& syntax_of(Dialect dialect);

/// Appends `c` as it is written outside a class. ERE has no escapes for invisible characters.
void append_character(std::string& out, char32_t c, Dialect dialect);

/// Appends `c` as it is written inside a class, where `^` and `-` depend on their place.
void append_member(std::string& out, char32_t c, Dialect dialect);

}  // namespace inferex::printing
