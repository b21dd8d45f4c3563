#include "engine/lines/grouping/words.h"

#include "engine/lines/grouping/bytes.h"

namespace inferex::grouping {
namespace {

/// From U+0800 on come the scripts that put no space between a word and a value, and symbols.
bool starts_wide_character(char c) { return static_cast<unsigned char>(c) >= 0xE0; }

bool is_name_byte(char c) { return (is_alnum(c) && !starts_wide_character(c)) || c == '_'; }
bool is_joiner(char c) { return is_among(c, "-./\\@+%~#$*&?"); }

/// Whether the colon at `at` is inside a time, a MAC or IPv6 address, a URL or a Windows path.
bool colon_joins(std::string_view text, std::size_t start, std::size_t at) {
  const std::string_view before = text.substr(start, at - start);
  const std::string_view after = text.substr(at + 1);
  if (before.empty() || after.empty()) return false;
  if (after.starts_with("//") || (before.size() == 1 && after[0] == '\\')) return true;
  if (is_digit(before.back()) && is_digit(after[0])) return true;
  if (!is_all(before, [](char c) { return is_hex(c) || c == ':'; })) return false;
  constexpr std::size_t longest_group = 4;
  const std::size_t from = after[0] == ':' ? 1 : 0;
  const std::size_t end = end_of_run(after, from, is_hex);
  return end > from && end - from <= longest_group &&
         (end == after.size() || !is_alnum(after[end]));
}

/// The end of the letters and digits at `start`, with the marks that join them into one name.
std::size_t end_of_name(std::string_view text, std::size_t start) {
  std::size_t end = start;
  bool is_path = false;
  bool is_url = false;
  for (std::size_t at = start; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && text.substr(at).starts_with("\\\"")) break;
    if (c == '.' && !is_path && text.substr(at).starts_with("...")) break;
    is_path |= c == '/' || c == '\\';
    if (is_name_byte(c) || (is_path && is_past_ascii(c)) || is_among(c, "/\\%") ||
        (c == '+' && at > start && text[at - 1] == '+')) {
      end = at + 1;
    } else if (c == ':' && colon_joins(text, start, at)) {
      is_url |= text[at + 1] == '/';
    } else if (is_joiner(c)) {
      is_url |= is_path && c == '?';
    } else if (!is_url || !is_among(c, "=:,")) {
      break;
    }
  }
  return end;
}

bool starts_name(std::string_view text, std::size_t at) {
  if (is_name_byte(text[at])) return true;
  if (at + 1 == text.size() || (at > 0 && (text[at - 1] == text[at] || is_alnum(text[at - 1]))))
    return false;
  const char next = text[at + 1];
  switch (text[at]) {
    case '/':
      return is_name_byte(next) || is_among(next, "./~");
    case '.':
    case '~':
      return next == '/' || text.substr(at).starts_with("../");
    case '-':
    case '+':
      return is_digit(next);
    default:
      return false;
  }
}

/// Whether a word after these tokens is the whole value of a key.
bool follows_key(std::span<const Token> before, std::string_view rest) {
  if (before.empty()) return false;
  if (before.back().text == ":") {
    // In `ERROR:root:Disk full`, a sentence starts after the colon.
    const bool starts_sentence = rest.size() > 1 && rest[0] == ' ' && is_letter(rest[1]);
    return before.size() > 1 && !before[before.size() - 2].is_filler() && !starts_sentence;
  }
  return before.back().text == "=" && ends_in_key(before);
}

bool follows(Token::Kind kind, std::span<const Token> before) {
  return before.size() > 1 && before.back().kind == Token::Kind::space &&
         before[before.size() - 2].kind == kind;
}

/// `Store.flush: 3 rows` starts with the name of a function, and not with a host or a file.
bool is_function(std::string_view name, std::span<const Token> before, std::string_view rest) {
  return before.size() <= 1 && (rest.starts_with(": ") || rest.starts_with("()")) &&
         has_any(name, is_upper) && is_all(name, [](char c) { return is_letter(c) || c == '.'; });
}

Token name_token(std::string_view name, const std::vector<Token>& before, std::string_view rest) {
  // No common word is spelled with this many of the letters a to f alone.
  constexpr std::size_t shortest_hex = 7;
  // In a sentence, "none" is a word like any other.
  if (name == "none" && follows(Token::Kind::word, before)) return {name, Token::Kind::word};
  if (has(name, ".") && is_function(name, before, rest)) return {name, Token::Kind::word};
  if (has_any(name, [](char c) { return is_digit(c) || is_among(c, "./\\@:"); }) ||
      (name.size() >= shortest_hex && is_all(name, is_hex))) {
    return {name, Token::Kind::value};
  }
  const Meaning meaning = meaning_of(name);
  const bool is_key = rest.starts_with('=');
  const bool is_byte = meaning == Meaning::unknown && name.size() == 2 && is_all(name, is_hex);
  // The `A` of `00:1d.0[A]`.
  const bool is_index = name.size() == 1 && rest.starts_with(']') && before.size() > 1 &&
                        before.back().text == "[" &&
                        before[before.size() - 2].kind == Token::Kind::value;
  const bool is_value =
      is_index || meaning == Meaning::calendar || meaning == Meaning::nothing ||
      meaning == Meaning::truth || name == "localhost" || follows_key(before, rest) ||
      ((meaning == Meaning::unit || is_byte) && follows(Token::Kind::value, before));
  return {name, is_value && !is_key ? Token::Kind::value : Token::Kind::word, meaning};
}

}  // namespace

void tokenize(std::string_view text, std::vector<Token>& tokens) {
  tokens.clear();
  for (std::size_t at = 0; at < text.size(); at += tokens.back().text.size()) {
    const auto up_to = [&](std::size_t end) { return text.substr(at, end - at); };
    const char c = text[at];
    if (is_blank(c)) {
      tokens.push_back({up_to(end_of_run(text, at, is_blank)), Token::Kind::space});
    } else if (starts_wide_character(c)) {
      tokens.push_back({up_to(end_of_run(text, at, is_past_ascii)), Token::Kind::word});
    } else if (starts_name(text, at)) {
      const std::size_t end = end_of_name(text, at);
      tokens.push_back(name_token(up_to(end), tokens, text.substr(end)));
    } else if (is_among(c, ".-*#")) {
      tokens.push_back({up_to(end_of_run(text, at, [c](char next) { return next == c; }))});
    } else {
      tokens.push_back({up_to(at + 1)});
    }
  }
}

bool ends_in_key(std::span<const Token> tokens) {
  const auto take = [&](std::string_view text) {
    const bool is_there = !tokens.empty() && tokens.back().text == text;
    if (is_there) tokens = tokens.first(tokens.size() - 1);
    return is_there;
  };
  if (!take("=")) {
    take(" ");
    if (!take(":") || !take("\"")) return false;
  }
  return tokens.empty() || tokens.back().meaning != Meaning::message;
}

bool is_stamp(std::string_view text) {
  const std::size_t first = end_of_run(text, 0, is_digit);
  if (first == 0 || first + 1 >= text.size()) return false;
  const char mark = text[first];
  const std::size_t second = end_of_run(text, first + 1, is_alnum);
  const std::string_view middle = text.substr(first + 1, second - first - 1);
  if (mark == ':') return first <= 2 && middle.size() <= 2 && is_all(middle, is_digit);
  // A compact date, as in 20240105-09:41.
  if (first == 8 && mark == '-') return has(text, ":");
  if (!is_among(mark, "-/.") || second + 1 >= text.size() || text[second] != mark) return false;
  const std::size_t third = end_of_run(text, second + 1, is_digit);
  const std::size_t last = third - second - 1;
  const bool is_month =
      (middle.size() <= 2 && is_all(middle, is_digit)) || meaning_of(middle) == Meaning::calendar;
  if (!is_month || last == 0 || first > 4 || last > 4) return false;
  // Without a year in full, dots make a version or an address.
  return mark != '.' || first == 4 || last == 4;
}

}  // namespace inferex::grouping
