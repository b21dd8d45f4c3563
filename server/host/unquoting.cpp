#include "server/host/unquoting.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include "engine/text/utf8.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr char32_t last_code_point = 0x10FFFF;

/// What a backslash does in a language's ordinary strings.
struct Backslashes {
  /// The letters that name a control character, or start a number. `0` stands for octal digits.
  std::string_view letters = "abfnrtv0xuU";
  /// Before any other character it vanishes, so that `"\d"` is `d`.
  bool vanishes = false;
};

Backslashes backslashes_in(LiteralStyle language) {
  using enum LiteralStyle;
  switch (language) {
    case javascript:
      return {"bfnrtv0xu", true};
    case ruby:
    case elixir:
      return {"abefnrstv0xu", true};
    case perl:
    case vimscript:
      return {"befnrt0x", true};
    case c:
    case cpp:
      return {.vanishes = true};
    case java:
      return {"bfnrst0u"};
    case php:
      return {"efnrtv0xu"};
    case nginx:
      return {"nrt"};
    case shell:
    case make:
      return {""};
    default:
      return {};
  }
}

/// A character, and how many bytes spell it.
struct Spelled {
  char32_t character;
  std::size_t size;
};

/// Reads at most `digits` digits at `at`.
std::optional<Spelled> code_at(std::string_view text, std::size_t at, std::size_t digits,
                               int base) {
  std::uint32_t code = 0;
  const std::string_view number = text.substr(std::min(at, text.size()), digits);
  const auto [end, error] =
      std::from_chars(number.data(), number.data() + number.size(), code, base);
  if (error != std::errc{} || code > last_code_point) return std::nullopt;
  return Spelled{code, static_cast<std::size_t>(end - text.data())};
}

bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

std::optional<Spelled> hex_escape(std::string_view rest) {
  const bool has_braces = rest.substr(2).starts_with('{');
  const std::size_t digits = has_braces || rest[1] == 'U' ? 8 : rest[1] == 'u' ? 4 : 2;
  auto code = code_at(rest, has_braces ? 3 : 2, digits, 16);
  if (code && has_braces) code->size = std::min(code->size + 1, rest.size());
  if (!code || !is_surrogate(code->character)) return code;
  const auto low = rest.substr(code->size).starts_with("\\u") ? code_at(rest, code->size + 2, 4, 16)
                                                              : std::nullopt;
  if (!low || code->character >= 0xDC00 || low->character < 0xDC00 || low->character > 0xDFFF) {
    return std::nullopt;
  }
  return Spelled{0x10000 + ((code->character & 0x3FF) << 10) + (low->character & 0x3FF), low->size};
}

/// `rest` starts with the escape character, and holds another after it.
std::optional<Spelled> control_escape(std::string_view rest, std::string_view letters) {
  const char letter = rest[1] >= '0' && rest[1] <= '7' ? '0' : rest[1];
  if (!is_one_of(letter, letters)) return std::nullopt;
  if (letter == '0') return code_at(rest, 1, 3, 8);
  if (is_one_of(letter, "xuU")) return hex_escape(rest);
  constexpr std::string_view names = "abefnrstv";
  return Spelled{static_cast<char32_t>("\a\b\x1B\f\n\r \t\v"[names.find(letter)]), 2};
}

std::optional<Spelled> entity(std::string_view rest) {
  constexpr auto named = std::to_array<std::pair<std::string_view, char32_t>>(
      {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}});
  for (const auto& [name, c] : named) {
    if (rest.starts_with(name)) return Spelled{c, name.size()};
  }
  if (!rest.starts_with("&#")) return std::nullopt;
  const auto code = rest.starts_with("&#x") ? code_at(rest, 3, 6, 16) : code_at(rest, 2, 7, 10);
  if (!code || is_surrogate(code->character) || !rest.substr(code->size).starts_with(';')) {
    return std::nullopt;
  }
  return Spelled{code->character, code->size + 1};
}

/// The escape that starts `rest`, if one does.
std::optional<Spelled> escape_at(std::string_view rest, const Quote& quote, char close,
                                 LiteralStyle language) {
  if (rest.size() < 2) return std::nullopt;
  const Spelled second{static_cast<unsigned char>(rest[1]), 2};
  const bool is_doubled =
      is_one_of(rest[0], quote.doubles) ||
      (quote.escapes == Escapes::doubled && rest[0] == close) ||
      (language == LiteralStyle::hcl && (rest.starts_with("$${") || rest.starts_with("%%{")));
  if (is_doubled && rest[0] == rest[1]) return second;
  if (quote.escapes == Escapes::entities) return entity(rest);
  if (quote.escapes == Escapes::backtick && rest[0] == '`' && (rest[1] & 0x80) == 0) {
    return control_escape(rest, "abfnrtv").value_or(second);
  }
  if (rest[0] != '\\' || (rest[1] & 0x80) != 0) return std::nullopt;
  const bool is_quoted = rest[1] == '\\' || rest[1] == close;
  if (quote.escapes == Escapes::quote_only && is_quoted) return second;
  if (quote.escapes != Escapes::backslash) return std::nullopt;
  const Backslashes backslashes = backslashes_in(language);
  if (const auto control = control_escape(rest, backslashes.letters)) return control;
  const bool is_known = is_quoted || is_one_of(rest[1], quote.specials) ||
                        (language == LiteralStyle::json && rest[1] == '/') ||
                        (language == LiteralStyle::python && is_one_of(rest[1], "'\""));
  return is_known || backslashes.vanishes ? std::optional(second) : std::nullopt;
}

/// Holes with brackets are known to the lexer, except in quotes that do not list theirs.
bool starts_variable(std::string_view rest, const Quote& quote) {
  if (rest.size() < 2 || !(is_one_of(rest[0], quote.specials) || is_one_of(rest[0], quote.doubles)))
    return false;
  if (rest[0] == '#' || quote.open == "`") return rest[1] == '{';
  return is_one_of(rest[0], "$@") &&
         (is_word_character(rest[1]) || rest[1] == '{' || (quote.doubles == "$" && rest[1] == '('));
}

}  // namespace

void Unquoted::add(char32_t c, protocol::Span spelling) {
  value += c;
  spellings.push_back(spelling);
}

void Unquoted::narrow(std::size_t begin, std::size_t end) {
  value = value.substr(begin, end - begin);
  spellings.resize(end);
  spellings.erase(spellings.begin(), spellings.begin() + static_cast<std::ptrdiff_t>(begin));
}

void unquote(std::string_view text, protocol::Span contents, const Quote& quote, char close,
             LiteralStyle language, Unquoted& out) {
  std::string_view rest = text.substr(contents.begin, contents.size());
  const auto take_plain = [&] {
    const std::size_t begin = offset_in(text, rest);
    // Languages read the line breaks of a CRLF file as LF.
    if (rest.starts_with("\r\n")) rest.remove_prefix(1);
    const char32_t c = take_character(rest);
    out.add(c, {begin, offset_in(text, rest)});
  };
  while (!rest.empty()) {
    if (quote.escapes == Escapes::backslash && (consume(rest, "\\\n") || consume(rest, "\\\r\n")))
      continue;
    if (const auto escape = escape_at(rest, quote, close, language)) {
      out.add(escape->character, {offset_in(text, rest), offset_in(text, rest) + escape->size});
      rest.remove_prefix(escape->size);
      continue;
    }
    out.is_computed = out.is_computed || starts_variable(rest, quote);
    const bool keeps_pair = quote.escapes == Escapes::kept && rest[0] == '\\' && rest.size() > 1;
    take_plain();
    if (keeps_pair) take_plain();
  }
}

}  // namespace inferex::server
