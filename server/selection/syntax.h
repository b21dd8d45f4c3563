#pragma once

#include <string_view>

namespace inferex::server {

/// The few ways in which languages disagree on comments, lists and strings.
struct Syntax {
  /// `//` needs no space after it, `*` continues a comment, and a lone string is a string.
  bool is_code = false;
  bool is_markdown = false;
  bool quote_starts_comment = false;
  /// Between single quotes, a backslash stands for itself and a quote is doubled.
  bool single_quotes_are_raw = false;
  /// Between single quotes, a backslash escapes only itself and the quote.
  bool single_quotes_are_plain = false;
  bool backticks_are_raw = false;
  /// `"\d"` is `d`, not a backslash and a letter.
  bool drops_unknown_escapes = false;
};

[[nodiscard]] Syntax syntax_of(std::string_view language_id);

}  // namespace inferex::server
