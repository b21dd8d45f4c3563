#include "server/host/openings.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "server/strings.h"

namespace inferex::server::openings {
namespace {

using Holds = Opening::Holds;

/// C++ allows no longer tag on a raw string, and nobody writes a longer fence elsewhere.
constexpr std::size_t longest_fence = 16;
constexpr Quote raw{.escapes = Escapes::none, .spans_lines = true};

/// How many of the first characters are among these.
std::size_t run_of(std::string_view text, std::string_view characters) {
  text = text.substr(0, longest_fence);
  return std::min(text.find_first_not_of(characters), text.size());
}

char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

/// Something whole that holds a quote or a comment marker, such as Perl's `$#`.
Opening atom(std::size_t length) { return {.length = length, .holds = Holds::other}; }

bool is_delimiter(char c) { return std::ispunct(static_cast<unsigned char>(c)) != 0 && c != '_'; }

}  // namespace

Opening delimited(std::string_view rest, std::size_t at, const Quote& quote, Holds holds) {
  const std::size_t bracket = std::string_view("([{<").find(rest[at]);
  if (bracket == npos) return {quote, at + 1, std::string(1, rest[at]), holds};
  return {quote, at + 1, std::string(1, ")]}>"[bracket]), holds, rest[at]};
}

std::optional<Opening> character(std::string_view, std::string_view rest, bool) {
  if (!rest.starts_with('\'')) return std::nullopt;
  if (char_at(rest, 1) == '\\') return Opening{{}, 1, "'", Holds::other};
  return char_at(rest, 2) == '\'' ? std::optional(atom(3)) : std::nullopt;
}

std::optional<Opening> python(std::string_view, std::string_view rest, bool) {
  const std::string_view prefix = rest.substr(0, run_of(rest, "rRbBuUfFtT"));
  const char mark = char_at(rest, prefix.size());
  if (prefix.size() > 2 || (mark != '"' && mark != '\'')) return std::nullopt;
  const auto has = [&](std::string_view letters) { return prefix.find_first_of(letters) != npos; };
  const bool is_long = rest.substr(prefix.size()).starts_with(std::string(3, mark));
  const std::string close(is_long ? 3 : 1, mark);
  return Opening{{.escapes = has("rR") ? Escapes::kept : Escapes::backslash,
                  .spans_lines = is_long,
                  .hole = has("fFtT") ? "{" : "",
                  .doubles = has("fFtT") ? "{}" : "",
                  .has_own_type = has("bBtT")},
                 prefix.size() + close.size(),
                 close};
}

std::optional<Opening> rust(std::string_view before, std::string_view rest, bool expects_value) {
  const std::size_t typed = rest.starts_with('b') || rest.starts_with('c') ? 1 : 0;
  if (typed > 0 && char_at(rest, 1) == '"') {
    return Opening{{.spans_lines = true, .has_own_type = true}, 2, "\""};
  }
  if (char_at(rest, typed) != 'r') return character(before, rest, expects_value);
  const std::size_t hashes = run_of(rest.substr(typed + 1), "#");
  if (char_at(rest, typed + 1 + hashes) != '"') return std::nullopt;
  Opening opening{raw, typed + hashes + 2, '"' + std::string(hashes, '#')};
  opening.quote.has_own_type = typed > 0;
  return opening;
}

std::optional<Opening> cpp(std::string_view before, std::string_view rest, bool expects_value) {
  const std::size_t typed = run_of(rest, "LuU8");
  if (!rest.substr(typed).starts_with("R\"")) return character(before, rest, expects_value);
  const std::string_view fence = rest.substr(typed + 2, longest_fence + 1);
  const std::size_t tag = fence.find('(');
  if (tag == npos) return std::nullopt;
  Opening opening{raw, typed + tag + 3, ')' + std::string(fence.substr(0, tag)) + '"'};
  opening.quote.has_own_type = typed > 0;
  return opening;
}

std::optional<Opening> swift(std::string_view, std::string_view rest, bool) {
  const std::size_t hashes = run_of(rest, "#");
  const char mark = char_at(rest, hashes);
  if (hashes == 0 || (mark != '"' && mark != '/')) return std::nullopt;
  const std::size_t marks = rest.substr(hashes).starts_with(R"(""")") ? 3 : 1;
  return Opening{raw, hashes + marks, std::string(marks, mark) + std::string(hashes, '#'),
                 mark == '/' ? Holds::regex : Holds::text};
}

std::optional<Opening> ruby(std::string_view before, std::string_view rest, bool expects_value) {
  const char next = char_at(rest, 1);
  if ((rest[0] == '$' || (rest[0] == '?' && expects_value)) && is_one_of(next, "\"'`#/")) {
    return atom(2);
  }
  // After a method's name, a space before but none after makes it an argument.
  const bool is_argument = before.ends_with(' ') && !is_space(next) && next != '=';
  if (!expects_value && !is_argument) return std::nullopt;
  const Quote pattern{
      .escapes = Escapes::kept, .spans_lines = expects_value, .hole = "#{", .specials = "#"};
  if (rest[0] == '/') return delimited(rest, 0, pattern, Holds::regex);
  if (rest[0] != '%') return std::nullopt;
  const std::size_t at = is_one_of(next, "qQwWiIrsx") ? 2 : 1;
  if (!is_delimiter(char_at(rest, at)) || rest[at] == '=') return std::nullopt;
  Opening opening = delimited(rest, at, {.spans_lines = true}, Holds::other);
  if (next == 'r') opening = delimited(rest, at, pattern, Holds::regex);
  opening.quote.spans_lines = true;
  return opening;
}

std::optional<Opening> perl(std::string_view before, std::string_view rest, bool expects_value) {
  if (rest[0] == '$' && is_one_of(char_at(rest, 1), "\"'`#/")) return atom(2);
  constexpr Quote pattern{.escapes = Escapes::kept, .spans_lines = true, .specials = "@$"};
  if (rest[0] == '/' && char_at(rest, 1) == '/' && !expects_value) return atom(2);
  if (rest[0] == '/' && expects_value) return delimited(rest, 0, pattern, Holds::regex);
  const std::string_view name = first_word(rest);
  if (!is_listed("q qq qw qx qr m s tr y", name)) return std::nullopt;
  if (!before.empty() && is_one_of(before.back(), "$@%&>-:#")) return std::nullopt;
  const std::size_t at = name.size() + run_of(rest.substr(name.size()), " ");
  const char mark = char_at(rest, at);
  if (!is_delimiter(mark) || is_one_of(mark, "=,;)}") || (mark == '#' && at > name.size())) {
    return std::nullopt;
  }
  Opening opening =
      delimited(rest, at, pattern, is_listed("qr m s", name) ? Holds::regex : Holds::other);
  opening.has_second_part = is_listed("s tr y", name);
  return opening;
}

std::optional<Opening> elixir(std::string_view, std::string_view rest, bool) {
  if (rest[0] == '?' && is_one_of(char_at(rest, 1), "\"'#")) return atom(2);
  if (rest[0] != '~') return std::nullopt;
  const std::string_view name = first_word(rest.substr(1));
  const std::size_t at = name.size() + 1;
  if (name.empty() || !is_one_of(char_at(rest, at), "/|\"'([{<")) return std::nullopt;
  constexpr Quote sigil{.escapes = Escapes::kept, .spans_lines = true, .specials = "#"};
  const Holds holds = name == "r" || name == "R" ? Holds::regex : Holds::other;
  const std::string three(3, rest[at]);
  if (is_one_of(rest[at], "\"'") && rest.substr(at).starts_with(three)) {
    return Opening{sigil, at + three.size(), three, holds};
  }
  Opening opening = delimited(rest, at, sigil, holds);
  opening.nests = 0;
  return opening;
}

std::optional<Opening> r(std::string_view, std::string_view rest, bool) {
  if (!is_one_of(rest[0], "rR") || !is_one_of(char_at(rest, 1), "\"'")) return std::nullopt;
  const std::size_t dashes = run_of(rest.substr(2), "-");
  if (!is_one_of(char_at(rest, dashes + 2), "([{")) return std::nullopt;
  Opening opening = delimited(rest, dashes + 2, raw, Holds::text);
  opening.close += std::string(dashes, '-') + rest[1];
  opening.nests = 0;
  return opening;
}

std::optional<Opening> lua(std::string_view, std::string_view rest, bool) {
  const std::size_t marker = rest.starts_with("--") ? 2 : 0;
  if (char_at(rest, marker) != '[') return std::nullopt;
  const std::size_t level = run_of(rest.substr(marker + 1), "=");
  if (char_at(rest, marker + level + 1) != '[') return std::nullopt;
  return Opening{raw, marker + level + 2, ']' + std::string(level, '=') + ']',
                 marker > 0 ? Holds::comment : Holds::text};
}

std::optional<Opening> sql(std::string_view, std::string_view rest, bool) {
  if (rest[0] != '$') return std::nullopt;
  const std::size_t length = first_word(rest.substr(1)).size() + 2;
  if (char_at(rest, length - 1) != '$' || is_digit(rest[1])) return std::nullopt;
  return Opening{raw, length, std::string(rest.substr(0, length))};
}

}  // namespace inferex::server::openings
