// What sets the dialects apart, as data. docs/dialects.md gives the reasons.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/dialects/dialect.h"
#include "engine/regex/char_set.h"

namespace inferex::printing {

struct Syntax {
  std::string_view name;
  /// For messages.
  std::string_view title;
  /// Options that stand before everything else.
  std::string_view prefix;
  /// Where these are not `^` and `$`, a `$` also matches before a last line feed.
  std::string_view start = "^";
  std::string_view end = "$";
  /// The anchors for a file's lines, where programs read those with their line feed.
  std::string_view line_start = start;
  std::string_view line_end = end;
  /// Matches the CR that its usual tools leave on each line of a CRLF file.
  std::string_view carriage_return;
  std::string_view group = "(?:";
  /// Opens a named group. Empty where groups have only numbers.
  std::string_view named_group = "(?<";
  /// An ASCII word boundary. Empty where it takes lookaround.
  std::string_view boundary = "\\b";
  /// The ASCII spaces, as an item of a class.
  std::string_view space = "\\s";
  /// What needs a backslash in a class, wherever it stands.
  std::string_view class_specials = "\\[]";
  std::u32string_view dot_refuses = U"\n";
  /// Whether `\d` and `\w` mean the ASCII sets.
  bool ascii_shorthands = true;
  /// Whether `\d` does, if `\w` does not.
  bool ascii_digits = false;
  /// Whether it has `\p{L}`.
  bool properties = true;
  bool lookahead = true;
  bool backtracks = true;
  std::uint32_t max_count = 1'000'000;
};

[[nodiscard]] const Syntax& syntax_of(Dialect dialect);

/// Python under `(?a)`, the flag that keeps `\d`, `\w`, `\s` and `\b` to ASCII.
[[nodiscard]] const Syntax& ascii_python();

/// What the class of spaces takes besides the ASCII ones.
[[nodiscard]] CharSet odd_spaces(const Syntax& syntax);

/// What `[:cntrl:]` takes in a UTF-8 locale.
[[nodiscard]] const CharSet& controls();

[[nodiscard]] bool is_one_of(char32_t c, std::string_view ascii);

/// Appends `c` as it is written outside a class. ERE has no escapes for invisible characters.
void append_character(std::string& out, char32_t c, Dialect dialect);

/// Appends `c` as it is written inside a class, where `^` and `-` depend on their place.
void append_member(std::string& out, char32_t c, Dialect dialect);

}  // namespace inferex::printing
