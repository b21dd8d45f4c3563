// The reverse of quoting.h: what the text between quotes stands for, character by character.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.h"
#include "server/host/languages.h"

namespace inferex::server {

struct Unquoted {
  std::u32string value;
  /// For each character of the value, the text that spells it.
  std::vector<protocol::Span> spellings;
  /// It holds a variable, whose name is left in the value.
  bool is_computed = false;

  void add(char32_t c, protocol::Span spelling);
  /// Keeps only the characters from `begin` to `end`.
  void narrow(std::size_t begin, std::size_t end);
};

/// Appends what a span of the text stands for. `close` is the first character of the closing quote.
void unquote(std::string_view text, protocol::Span contents, const Quote& quote, char close,
             LiteralStyle language, Unquoted& out);

}  // namespace inferex::server
