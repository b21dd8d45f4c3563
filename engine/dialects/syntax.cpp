#include "engine/dialects/syntax.h"

#include <array>
#include <cstdio>

#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

/// In the order of Dialect.
constexpr std::array<Syntax, 13> syntaxes{{
    {.title = "JavaScript", .start = "^", .end = "$", .exact_dot = false},
    {.title = "Python",
     .end = "\\Z",
     .named_group = "(?P<",
     .boundary = "(?a:\\b)",
     .ascii_shorthands = false,
     .properties = false},
    {.title = "PCRE", .max_count = 65'534},
    {.title = "RE2",
     .start = "^",
     .end = "$",
     .named_group = "(?P<",
     .space = "[:space:]",
     .lookahead = false,
     .max_count = 1000},
    {.title = "Rust",
     .start = "^",
     .end = "$",
     .named_group = "(?P<",
     .boundary = "(?-u:\\b)",
     .space = "[:space:]",
     .ascii_shorthands = false,
     .lookahead = false},
    {.title = "Java", .boundary = "", .exact_dot = false},
    {.title = ".NET", .boundary = "", .ascii_shorthands = false},
    {.title = "Ruby", .boundary = "(?a:\\b)", .max_count = 100'000},
    {.title = "POSIX ERE",
     .start = "^",
     .end = "$",
     .group = "(",
     .named_group = "",
     .space = "[:space:]",
     .ascii_shorthands = false,
     .properties = false,
     .lookahead = false,
     .max_count = 32'767},
    {.title = "Vim",
     .prefix = "\\v\\C",
     .start = "^",
     .end = "$",
     .group = "%(",
     .named_group = "",
     .boundary = "",
     .space = "[:space:]",
     .properties = false,
     .exact_dot = false,
     .max_count = 40'000},
    {.title = "HTML", .start = "^", .end = "$", .exact_dot = false},
    {.title = "ICU", .boundary = "", .ascii_shorthands = false, .exact_dot = false},
    {.title = "PostgreSQL",
     .start = "^",
     .end = "$",
     .named_group = "",
     .boundary = "",
     .ascii_shorthands = false,
     .properties = false,
     .exact_dot = false,
     .max_count = 255},
}};

void append_hex(std::string& out, std::string_view before, char32_t c, int width,
                std::string_view after = "") {
  std::array<char, 16> digits{};
  std::snprintf(digits.data(), digits.size(), "%0*X", width, static_cast<unsigned>(c));
  out.append(before).append(digits.data()).append(after);
}

/// `\xHH`, `\uHHHH` or `\UHHHHHHHH`, with another character than the backslash if need be.
void append_sized_code(std::string& out, char introducer, char32_t c) {
  out += introducer;
  if (c < 0x80) return append_hex(out, "x", c, 2);
  append_hex(out, is_astral(c) ? "U" : "u", c, is_astral(c) ? 8 : 4);
}

void append_code(std::string& out, char32_t c, Dialect dialect) {
  if (c < 0x80) return append_sized_code(out, '\\', c);
  switch (dialect) {
    case Dialect::javascript:
    case Dialect::ruby:
      if (is_astral(c)) return append_hex(out, "\\u{", c, 4, "}");
      return append_sized_code(out, '\\', c);
    case Dialect::dotnet:
      if (!is_astral(c)) return append_sized_code(out, '\\', c);
      append_sized_code(out, '\\', high_surrogate(c));
      return append_sized_code(out, '\\', low_surrogate(c));
    case Dialect::python:
    case Dialect::vim:
      return append_sized_code(out, '\\', c);
    default:
      return append_hex(out, "\\x{", c, 2, "}");
  }
}

bool append_named_control(std::string& out, char32_t c) {
  if (c != '\t' && c != '\n' && c != '\r') return false;
  out += c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r";
  return true;
}

bool is_one_of(char32_t c, std::string_view specials) {
  return c < 0x80 && specials.find(static_cast<char>(c)) != std::string_view::npos;
}

bool is_plainly_safe(char32_t c) {
  return c == ' ' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

}  // namespace

const Syntax& syntax_of(Dialect dialect) { return syntaxes[static_cast<std::size_t>(dialect)]; }

void append_character(std::string& out, char32_t c, Dialect dialect) {
  if (is_plainly_safe(c)) return out.push_back(static_cast<char>(c));
  const bool vim = dialect == Dialect::vim;
  if (is_one_of(c, "\\^$.|?*+()[]{}") || (vim && is_one_of(c, "%&<=>@~"))) out += '\\';
  if (is_visible(c) || dialect == Dialect::ere) return append_utf8(out, c);
  if (append_named_control(out, c)) return;
  if (vim) return append_sized_code(out, '%', c);
  append_code(out, c, dialect);
}

void append_member(std::string& out, char32_t c, Dialect dialect) {
  const std::string_view specials = dialect == Dialect::ere   ? "\\"
                                    : dialect == Dialect::vim ? "\\]"
                                                              : "\\[]";
  if (is_one_of(c, specials)) out += '\\';
  if (is_visible(c) || dialect == Dialect::ere) return append_utf8(out, c);
  // In a Vim class `\n` adds the end of the line, even to a negated class.
  if (dialect == Dialect::vim && c == '\n') return append_code(out, c, dialect);
  if (!append_named_control(out, c)) append_code(out, c, dialect);
}

}  // namespace inferex::printing
