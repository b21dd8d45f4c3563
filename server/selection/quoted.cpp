#include "server/selection/quoted.h"

#include <charconv>
#include <cstdint>

#include "engine/text/unicode.h"
#include "engine/text/utf8.h"
#include "server/selection/markers.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr std::string_view quotes = "\"'`";
constexpr char32_t last_code_point = 0x10FFFF;

std::optional<char32_t> take_number(std::string_view& text, std::size_t digits, int base) {
  std::uint32_t value = 0;
  if (digits == 0 || digits > text.size()) return std::nullopt;
  const char* end = text.begin() + digits;
  const auto read = std::from_chars(text.begin(), end, value, base);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  text.remove_prefix(digits);
  return value;
}

std::optional<char32_t> take_utf16(std::string_view& text) {
  const auto high = take_number(text, 4, 16);
  if (!high || (*high & 0xFC00) != 0xD800 || !consume(text, "\\u")) return high;
  const auto low = take_number(text, 4, 16);
  if (!low || (*low & 0xFC00) != 0xDC00) return std::nullopt;
  return 0x10000 + ((*high & 0x3FF) << 10) + (*low & 0x3FF);
}

/// Reads what follows a backslash. On failure the text may have moved.
std::optional<char32_t> take_escape(std::string_view& text) {
  constexpr std::string_view letters = "ntrfvabe\\\"'`/$";
  constexpr std::string_view meanings = "\n\t\r\f\v\a\b\x1b\\\"'`/$";
  if (consume(text, "u{") || consume(text, "x{")) {
    const auto c = take_number(text, text.substr(0, 8).find('}'), 16);
    return consume(text, "}") ? c : std::nullopt;
  }
  if (consume(text, "x")) return take_number(text, 2, 16);
  if (consume(text, "u")) return take_utf16(text);
  if (consume(text, "U")) return take_number(text, 8, 16);
  if (const std::size_t letter = letters.find(text.front()); letter != std::string_view::npos) {
    text.remove_prefix(1);
    return meanings[letter];
  }
  const std::string_view octal = text.substr(0, 3);
  return take_number(text, std::min(octal.find_first_not_of("01234567"), octal.size()), 8);
}

/// `text` starts just after the backslash, and is not empty.
void append_escaped(std::string& value, std::string_view& text, Escapes escapes, char quote,
                    const Syntax& syntax) {
  std::string_view rest = text;
  const auto c = escapes == Escapes::backslash ? take_escape(rest) : std::nullopt;
  if (c && *c <= last_code_point && !is_surrogate(*c)) {
    append_utf8(value, *c);
    text = rest;
    return;
  }
  const bool dropped = escapes == Escapes::quote_only
                           ? text.front() == quote || text.front() == '\\'
                           : escapes == Escapes::backslash && syntax.drops_unknown_escapes;
  if (!dropped) value += '\\';
  value += text.front();
  text.remove_prefix(1);
}

Escapes escapes_for(std::string_view prefix, char quote, const Syntax& syntax) {
  if (prefix == "@") return Escapes::doubled;
  if (prefix.find_first_of("rR") != std::string_view::npos) return Escapes::kept;
  if (syntax.notation != nullptr) {
    for (const Quote& known : syntax.notation->quotes) {
      if (known.open != std::string_view(&quote, 1)) continue;
      const bool is_raw = known.escapes == Escapes::none || known.escapes == Escapes::backtick;
      return is_raw ? Escapes::doubled : known.escapes;
    }
  }
  return quote == '`' ? Escapes::doubled : Escapes::backslash;
}

/// Takes the string that starts the text, with a prefix such as `r` or `@` if it has one.
std::optional<Quoted> take_string(std::string_view& text, const Syntax& syntax) {
  const std::string_view prefix = text.substr(0, text.substr(0, 3).find_first_not_of("rRbuL8@"));
  std::string_view rest = text.substr(prefix.size());
  if (rest.empty() || !contains(quotes, rest.substr(0, 1))) return std::nullopt;
  const std::string_view quote = rest.substr(0, 1);
  const Escapes escapes = escapes_for(prefix, quote.front(), syntax);
  rest.remove_prefix(1);
  Quoted string{.written = rest};
  while (!rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == quote.front() && (escapes != Escapes::doubled || !consume(rest, quote))) {
      string.written.remove_suffix(rest.size() + 1);
      string.whole = text.substr(0, text.size() - rest.size());
      text = rest;
      return string;
    }
    if (c == '\\' && escapes != Escapes::doubled && !rest.empty()) {
      append_escaped(string.value, rest, escapes, quote.front(), syntax);
    } else {
      string.value += c;
    }
  }
  return std::nullopt;
}

bool lists_by_spaces(const Syntax& syntax) {
  return syntax.notation != nullptr && syntax.notation->runs_commands;
}

/// Skips `[`, and in code whatever leads up to it, as in `names = [`.
/// The first item is at `item`.
std::string_view after_opening_bracket(std::string_view line, std::size_t item,
                                       const Syntax& syntax) {
  const std::string_view head = trim_end(line.substr(0, item));
  const bool opens = head.ends_with('[') || head.ends_with('{') || head.ends_with('(');
  const bool is_call = head.ends_with('(') && head.size() < line.size() && !head.ends_with(" (");
  const bool assigns = syntax.is_code && contains(head, "=") && !is_call;
  return opens && (head.size() == 1 || assigns) ? trim_start(line.substr(head.size())) : line;
}

/// Takes the number that starts the text, such as `-1.5e-3`, `0xFF` or `10_000L`.
std::string_view take_numeral(std::string_view& text) {
  std::size_t size = text.starts_with('-') ? 1 : 0;
  if (size == text.size() || !is_digit(text[size])) return {};
  while (size < text.size() && (is_word_character(text[size]) || text[size] == '.' ||
                                (is_one_of(text[size], "+-") && is_one_of(text[size - 1], "eE")))) {
    ++size;
  }
  const std::string_view numeral = text.substr(0, size);
  text = trim_start(text.substr(size));
  return numeral;
}

/// The row, if only closing brackets and a comment follow its items.
std::optional<QuotedRow> ended_by(std::string_view rest, QuotedRow row, const Syntax& syntax) {
  if (const std::size_t end = rest.find_first_not_of("]});"); end > 0 && !rest.empty()) {
    row.ends_in_comma = false;
    rest.remove_prefix(std::min(end, rest.size()));
    consume(rest, ",");
  }
  if (is_blank(rest) || CommentReader(syntax).body_of(rest)) return row;
  return std::nullopt;
}

}  // namespace

std::optional<QuotedRow> quoted_row_of(std::string_view line, const Syntax& syntax) {
  std::string_view rest =
      after_opening_bracket(trim(line), trim(line).find_first_of(quotes), syntax);
  QuotedRow row{.opens_bracket = rest.size() < trim(line).size()};
  while (auto string = take_string(rest, syntax)) {
    row.strings.push_back(std::move(*string));
    rest = trim_start(rest);
    row.ends_in_comma = consume(rest, ",");
    rest = trim_start(rest);
    if (!row.ends_in_comma && !lists_by_spaces(syntax)) break;
  }
  return ended_by(rest, std::move(row), syntax);
}

std::optional<QuotedRow> number_row_of(std::string_view line, const Syntax& syntax) {
  line = trim(line);
  std::string_view rest = after_opening_bracket(line, line.find_last_of("[{(") + 1, syntax);
  QuotedRow row{.opens_bracket = rest.size() < line.size()};
  for (std::string_view numeral; !(numeral = take_numeral(rest)).empty();) {
    row.strings.push_back({numeral, std::string(numeral), numeral});
    row.ends_in_comma = consume(rest, ",");
    // Outside brackets, `1,234` is one sample.
    if (!row.ends_in_comma || (!row.opens_bracket && !rest.empty() && is_digit(rest[0]))) break;
    rest = trim_start(rest);
  }
  return ended_by(rest, std::move(row), syntax);
}

std::vector<Quoted> strings_in(std::string_view line, const Syntax& syntax) {
  std::vector<Quoted> strings;
  for (std::size_t at = 0; (at = line.find_first_of(quotes)) != std::string_view::npos;) {
    line.remove_prefix(at > 0 && (line[at - 1] == 'r' || line[at - 1] == '@') ? at - 1 : at);
    auto string = take_string(line, syntax);
    if (!string) break;
    strings.push_back(std::move(*string));
  }
  return strings;
}

}  // namespace inferex::server
