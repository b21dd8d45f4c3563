#include "server/host/unicode_mode.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "server/host/context.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// The text of the string that stays, with a letter for the new pattern.
std::string text_around(const Lexed& lexed, const Token& string, const Placement& place) {
  if (!place.quoting.is_fragment) return "";
  const Span contents = string.contents();
  return std::string(lexed.slice({contents.begin, place.span.begin})) + 'a' +
         std::string(lexed.slice({place.span.end, contents.end}));
}

/// In a string, `\\d` is the engine's `\d`.
std::string as_engine_reads(std::string_view text, const Quote& quote) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    out += text[i];
    if (quote.escapes == Escapes::backslash && text.substr(i).starts_with(R"(\\)")) ++i;
  }
  return out;
}

bool starts_with_hex(std::string_view text, std::size_t digits) {
  return std::min(text.find_first_not_of("0123456789ABCDEFabcdef"), text.size()) >= digits;
}

/// The `u` flag makes errors of needless escapes, stray brackets and `[\w-.]`. Errs towards "no".
bool allows_unicode_flag(std::string_view rest) {
  const bool has_lookahead = contains(rest, "(?=") || contains(rest, "(?!");
  for (bool in_class = false; !rest.empty();) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '\\') {
      if (rest.empty()) return false;
      const char letter = rest.front();
      rest.remove_prefix(1);
      const bool is_code = (letter == 'x' && starts_with_hex(rest, 2)) ||
                           (letter == 'u' && starts_with_hex(rest, 4) && (rest[0] | 0x20) != 'd');
      if (!is_code && !is_one_of(letter, R"(^$\.*+?()[]{}|/dDwWsSbfnrtv)") &&
          letter != (in_class ? '-' : 'B')) {
        return false;
      }
      if (in_class && is_one_of(letter, "dDwWsS") && rest.starts_with('-') &&
          !rest.starts_with("-]")) {
        return false;
      }
    } else if (in_class) {
      if (c == '-' && rest.size() > 1 && rest[0] == '\\' && is_one_of(rest[1], "dDwWsS")) {
        return false;
      }
      in_class = c != ']';
    } else if (c == '{') {
      const std::size_t end = rest.find_first_not_of("0123456789,");
      if (end == npos || !is_digit(rest[0]) || rest[end] != '}') return false;
      rest.remove_prefix(end + 1);
    } else if (is_one_of(c, "]}") ||
               (c == ')' && has_lookahead && rest.find_first_of("*+?{") == 0)) {
      return false;
    } else {
      in_class = c == '[';
    }
  }
  return true;
}

/// Where the flags of a pattern are, or would go.
struct Flags {
  Span span;
  /// What an edit puts at the end of the span. Empty if the pattern has parts that are not in view.
  std::string addition;
};

Flags flags_of_call(const Lexed& lexed, const Token& string) {
  const std::size_t bracket = lexed.open_bracket(string.whole.begin);
  if (bracket == npos || last_word(lexed.code_before(bracket)) != "RegExp") return {};
  const std::string_view code = lexed.skeleton;
  std::size_t end = string.whole.end;
  for (int depth = 0; end < code.size() && (depth > 0 || !is_one_of(code[end], ",)")); ++end) {
    depth += is_one_of(code[end], "([{") ? 1 : is_one_of(code[end], ")]}") ? -1 : 0;
  }
  if (end == code.size()) return {};
  const bool is_alone = lexed.code_before(string.whole.begin).size() == bracket + 1 &&
                        lexed.code_before(end).size() == string.whole.end;
  const std::string_view next = lexed.code_after(code[end] == ',' ? end + 1 : end);
  if (next.starts_with(')')) {
    const char quote = lexed.text[string.whole.begin];
    return {{string.whole.end, string.whole.end},
            is_alone ? std::string{',', ' ', quote, 'u', quote} : ""};
  }
  const std::size_t begin = offset_in(code, next);
  if (!next.starts_with(Lexed::literal)) return {};
  const std::size_t close = begin + 1 + first_word(lexed.slice({begin + 1, code.size()})).size();
  if (lexed.text[close] != lexed.text[begin]) return {};
  const bool is_last = lexed.code_after(close + 1).find_first_of(",)") == 0;
  return {{begin + 1, close}, is_alone && is_last ? "u" : ""};
}

Placement with_unicode_flag(const Lexed& lexed, const Token& string, Placement place) {
  const Flags flags = string.kind == Token::Kind::regex
                          ? Flags{{string.contents().end + 1, string.whole.end}, "u"}
                          : flags_of_call(lexed, string);
  if (lexed.slice(flags.span).find_first_of("uv") != npos) return place;
  place.quoting.lacks = UnicodeMode::flag;
  if (!flags.addition.empty() && string.runs.size() == 1 &&
      allows_unicode_flag(as_engine_reads(text_around(lexed, string, place), string.quote))) {
    place.with_unicode_mode = {
        {place.span.begin, flags.span.end},
        "",
        std::string(lexed.slice({place.span.end, flags.span.end})) + flags.addition};
  }
  return place;
}

/// An escape such as `\xE9` or `\351` names a byte, but in UTF mode a character.
bool names_bytes(std::string_view text) {
  for (auto at = text.find('\\'); at != npos; at = text.find('\\', at + 1)) {
    const std::string_view tail = text.substr(at + 1);
    if (tail.size() < 2) break;
    if (tail[0] == 'x' ? !is_one_of(tail[1], "01234567")
                       : is_one_of(tail[0], "23") && is_digit(tail[1])) {
      return true;
    }
  }
  return false;
}

Placement with_utf_option(const Lexed& lexed, const Token& string, Placement place) {
  const Span contents = string.contents();
  const std::string_view code = lexed.code_before(string.whole.begin);
  const char delimiter = place.quoting.delimiter;
  const bool is_delimited = delimiter != '\0' && lexed.text[contents.begin] == delimiter;
  const std::size_t start = contents.begin + (is_delimited ? 1 : 0);
  const bool is_regex = string.kind == Token::Kind::regex;
  std::string_view flags = lexed.slice(is_regex ? Span{contents.end, string.whole.end} : contents);
  const bool has_flags =
      is_regex || (delimiter != '\0' &&
                   flags.substr(0, flags.size() - last_word(flags).size()).ends_with(delimiter) &&
                   place.span.end < contents.end - last_word(flags).size());
  if ((has_flags && contains(last_word(flags), "u")) ||
      (start < place.span.begin && lexed.slice({start, place.span.begin}).starts_with("(*UTF"))) {
    return place;
  }
  const bool is_later_part = code.ends_with('.') || code.ends_with("<>");
  const bool may_switch = !is_later_part && !names_bytes(text_around(lexed, string, place));
  if (may_switch && place.span.begin <= start) {
    place.quoting.takes_utf_option = true;
    return place;
  }
  place.quoting.lacks = UnicodeMode::utf_option;
  const bool starts_pattern =
      lexed.notation->delimits_patterns
          ? is_delimited
          : is_regex || takes_pattern(lexed, string.whole.begin) ||
                is_listed(lexed.notation->match_operators, code.substr(code.rfind(' ') + 1));
  if (may_switch && starts_pattern) {
    place.with_unicode_mode = {{start, place.span.end},
                               "(*UTF)" + std::string(lexed.slice({start, place.span.begin})),
                               ""};
  }
  return place;
}

}  // namespace

Placement fitted_to_unicode_mode(const Lexed& lexed, const Token& string, Placement place) {
  if (lexed.notation->matches_bytes) return with_utf_option(lexed, string, std::move(place));
  const bool is_javascript = lexed.notation->has_jsx && string.kind != Token::Kind::attribute;
  return is_javascript ? with_unicode_flag(lexed, string, std::move(place)) : place;
}

}  // namespace inferex::server
