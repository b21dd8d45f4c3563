#include "engine/dialects/syntax.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

constexpr std::u32string_view javascript_breaks = U"\n\r\u2028\u2029";
/// POSIX promises no higher count, and musl, R and PostgreSQL take none.
constexpr std::uint32_t posix_max_count = 255;

/// In the order of Dialect.
constexpr auto syntaxes = std::to_array<Syntax>({
    {.name = "javascript",
     .title = "JavaScript",
     .carriage_return = "\\r?",
     .dot_refuses = javascript_breaks},
    {.name = "python",
     .title = "Python",
     .start = "\\A",
     .end = "\\Z",
     .line_start = "^",
     .line_end = "$",
     .named_group = "(?P<",
     .boundary = "(?a:\\b)",
     .ascii_shorthands = false,
     .properties = false},
    {.name = "pcre",
     .title = "PCRE",
     .start = "\\A",
     .end = "\\z",
     .line_start = "^",
     .line_end = "$",
     .carriage_return = "\\r?",
     .max_count = 65'534},
    {.name = "re2",
     .title = "RE2",
     .named_group = "(?P<",
     .space = "[:space:]",
     .lookahead = false,
     .backtracks = false,
     .max_count = 1000},
    {.name = "rust",
     .title = "Rust",
     .carriage_return = "\\r?",
     .named_group = "(?P<",
     .boundary = "(?-u:\\b)",
     .space = "[:space:]",
     .ascii_shorthands = false,
     .lookahead = false,
     .backtracks = false},
    {.name = "java",
     .title = "Java",
     .start = "\\A",
     .end = "\\z",
     .boundary = "",
     .dot_refuses = U"\n\r\x85\u2028\u2029"},
    {.name = "dotnet",
     .title = ".NET",
     .start = "\\A",
     .end = "\\z",
     .boundary = "",
     .ascii_shorthands = false},
    {.name = "ruby",
     .title = "Ruby",
     .start = "\\A",
     .end = "\\z",
     .line_end = "\\Z",
     .carriage_return = "\\r?",
     .boundary = "(?a:\\b)",
     .max_count = 100'000},
    {.name = "ere",
     .title = "POSIX ERE",
     .carriage_return = "[[:cntrl:]]?",
     .group = "(",
     .named_group = "",
     .space = "[:space:]",
     .class_specials = "\\",
     .dot_refuses = U"",
     .ascii_shorthands = false,
     .properties = false,
     .lookahead = false,
     .backtracks = false,
     .max_count = posix_max_count},
    {.name = "vim",
     .title = "Vim",
     .prefix = "\\v\\C",
     .group = "%(",
     .named_group = "",
     .boundary = "",
     .space = "[:space:]",
     .class_specials = "\\]",
     .dot_refuses = U"",
     .properties = false,
     .max_count = 40'000},
    {.name = "html",
     .title = "HTML",
     .class_specials = "\\[](){}/|-",
     .dot_refuses = javascript_breaks},
    {.name = "icu",
     .title = "ICU",
     .start = "\\A",
     .end = "\\z",
     .boundary = "",
     .class_specials = "\\[]&",
     .dot_refuses = U"\n\v\f\r\x85\u2028\u2029",
     .ascii_shorthands = false},
    {.name = "postgresql",
     .title = "PostgreSQL",
     .named_group = "",
     .boundary = "",
     .space = "[:space:]",
     .dot_refuses = U"",
     .ascii_shorthands = false,
     .properties = false,
     .backtracks = false,
     .max_count = posix_max_count},
    // PCRE, but built so that `\w` and `\b` take the letters of Latin-1.
    {.name = "erlang",
     .title = "Erlang",
     .start = "\\A",
     .end = "\\z",
     .line_start = "^",
     .line_end = "$",
     .boundary = "",
     .ascii_shorthands = false,
     .ascii_digits = true,
     .max_count = 65'534},
});

constexpr auto dialects = [] {
  std::array<Dialect, syntaxes.size()> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Dialect>(i);
  return all;
}();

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
  // PostgreSQL's `\x` takes every hex digit that follows.
  if (dialect == Dialect::postgresql && !is_astral(c)) return append_hex(out, "\\u", c, 4);
  if (c < 0x80) return append_sized_code(out, '\\', c);
  switch (dialect) {
    case Dialect::javascript:
    case Dialect::html:
    case Dialect::ruby:
      if (is_astral(c)) return append_hex(out, "\\u{", c, 4, "}");
      return append_sized_code(out, '\\', c);
    case Dialect::dotnet:
      if (!is_astral(c)) return append_sized_code(out, '\\', c);
      append_sized_code(out, '\\', high_surrogate(c));
      return append_sized_code(out, '\\', low_surrogate(c));
    case Dialect::python:
    case Dialect::postgresql:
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

bool is_plainly_safe(char32_t c) {
  return c == ' ' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

}  // namespace

const Syntax& syntax_of(Dialect dialect) { return syntaxes[static_cast<std::size_t>(dialect)]; }

const Syntax& ascii_python() {
  static constexpr Syntax syntax = [] {
    Syntax python = syntaxes[static_cast<std::size_t>(Dialect::python)];
    python.prefix = "(?a)";
    python.boundary = "\\b";
    python.ascii_shorthands = true;
    return python;
  }();
  return syntax;
}

CharSet odd_spaces(const Syntax& syntax) {
  const CharSet common =
      CharSet::of(U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000") | CharSet::range(0x2000, 0x200A);
  const std::string_view name = syntax.name;
  if (name == "javascript" || name == "html") return common | CharSet::of(0xFEFF);
  if (name == "python" && !syntax.ascii_shorthands)
    return common | CharSet::of(U"\x1C\x1D\x1E\x1F\x85");
  if (name == "dotnet" || name == "icu") return common | CharSet::of(0x85);
  if (name == "ere" || name == "postgresql") return common - CharSet::of(U"\u00A0\u2007\u202F");
  return {};
}

const CharSet& controls() {
  static const CharSet set = CharSet::of_ranges({{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x2029}});
  return set;
}

bool is_one_of(char32_t c, std::string_view ascii) {
  return c < 0x80 && ascii.find(static_cast<char>(c)) != std::string_view::npos;
}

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
  // ICU reads `[:` as the start of a name.
  const bool opens_name = dialect == Dialect::icu && c == ':' && out.ends_with('[');
  if (opens_name || is_one_of(c, syntax_of(dialect).class_specials)) out += '\\';
  if (is_visible(c) || dialect == Dialect::ere) return append_utf8(out, c);
  // In a Vim class `\n` adds the end of the line, even to a negated class.
  if (dialect == Dialect::vim && c == '\n') return append_code(out, c, dialect);
  if (!append_named_control(out, c)) append_code(out, c, dialect);
}

}  // namespace inferex::printing

namespace inferex {

std::span<const Dialect> all_dialects() { return printing::dialects; }

std::string_view name_of(Dialect dialect) { return printing::syntax_of(dialect).name; }

std::optional<Dialect> dialect_named(std::string_view name) {
  const auto found = std::ranges::find(all_dialects(), name, name_of);
  return found == all_dialects().end() ? std::nullopt : std::optional(*found);
}

}  // namespace inferex
