#include "server/host/regex_look.h"

#include <algorithm>
#include <utility>

#include "server/strings.h"

namespace inferex::server {
namespace {

/// A mark that other text has too counts once, and one that only regexes have counts twice.
constexpr int weak_mark = 1;
constexpr int strong_mark = 2;
/// A regex for a message has as many words in a row, but then it is anchored or full of marks.
constexpr int words_of_prose = 3;

bool is_ascii_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

bool starts_with_count(std::string_view text) {
  if (!consume(text, "{")) return !text.empty() && is_one_of(text[0], "*+?");
  const std::size_t end = text.find_first_not_of("0123456789,");
  return end != std::string_view::npos && is_digit(text[0]) && text[end] == '}';
}

/// `rest` follows a backslash. In `C:\data` and `\section`, a word goes on.
int mark_of_escape(std::string_view rest) {
  if (rest.starts_with("p{") || rest.starts_with("v\\C")) return strong_mark;
  const std::string_view after = rest.substr(1);
  if (is_one_of(rest[0], ".[](){}|+*?^")) return weak_mark;
  if (!is_one_of(rest[0], "dwsDWSb") || (!after.empty() && is_ascii_letter(after[0]))) return 0;
  return starts_with_count(after) ? strong_mark : weak_mark;
}

/// `[0-9]` and `[^"]`, as opposed to `[INFO]` and `[read-only]`.
int mark_of_class(std::string_view members, std::string_view after) {
  const bool has_range =
      members.starts_with('^') || members.starts_with("[:") ||
      std::ranges::any_of(
          std::initializer_list<std::string_view>{"a-z", "A-Z", "a-f", "A-F", "0-9", "1-9"},
          [&](auto range) { return contains(members, range); });
  const bool has_escape = contains(members, "\\w") || contains(members, "\\d");
  const bool is_counted = starts_with_count(after);
  if (has_range || has_escape) return is_counted ? strong_mark : weak_mark;
  return is_counted && !contains(members, " ") ? weak_mark : 0;
}

int longest_run_of_words(std::string_view text) {
  int longest = 0;
  for (int run = 0; !text.empty(); longest = std::max(longest, run)) {
    const std::string_view word = take_line(text, ' ');
    run = !word.empty() && std::ranges::all_of(word, is_ascii_letter) ? run + 1 : 0;
  }
  return longest;
}

}  // namespace

Look look_of(std::string_view text) {
  // Globs, and Markdown.
  if (text.starts_with('*') || contains(text, "**") || contains(text, "`")) {
    if (!text.starts_with('^') && !text.starts_with("\\A")) return Look::ordinary;
  }
  const bool starts_anchored = text.starts_with('^') || text.starts_with("\\A");
  const bool ends_anchored = text.ends_with('$') || text.ends_with("\\z") || text.ends_with("\\Z");
  int marks =
      text.size() > 2 ? (starts_anchored ? weak_mark : 0) + (ends_anchored ? weak_mark : 0) : 0;
  // Arithmetic has many of these, as in `(a)*(b)+c`.
  bool has_counted_group = false;
  for (std::string_view rest = text; !rest.empty();) {
    const char c = rest[0];
    const std::size_t at = offset_in(text, rest);
    rest.remove_prefix(1);
    if (c == '\\' && !rest.empty()) {
      marks += mark_of_escape(rest);
      rest.remove_prefix(1);
    } else if (c == '[') {
      const std::size_t close = rest.find(']', 1);
      if (close == std::string_view::npos) break;
      marks += mark_of_class(rest.substr(0, close), rest.substr(close + 1));
      rest.remove_prefix(close + 1);
    } else if (c == '(' && rest.size() > 2 && rest[0] == '?' && is_one_of(rest[1], ":=!<Paimsx-")) {
      marks += strong_mark;
    } else if ((c == '.' && (rest.starts_with('*') || rest.starts_with('+'))) ||
               (c == ')' && !rest.starts_with('?') && starts_with_count(rest) &&
                !std::exchange(has_counted_group, true))) {
      marks += weak_mark;
    } else if (c == '^' && at > 0 && is_one_of(text[at - 1], " '\"=") && !contains(text, "\n")) {
      return Look::ordinary;  // A message that quotes a regex
    }
  }
  if (!starts_anchored && longest_run_of_words(text) >= words_of_prose) marks -= strong_mark;
  return marks >= strong_mark ? Look::regex : marks > 0 ? Look::possible : Look::ordinary;
}

}  // namespace inferex::server
