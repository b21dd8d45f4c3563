#pragma once

#include <algorithm>
#include <string_view>

namespace inferex::server {

inline constexpr auto npos = std::string_view::npos;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Each result is a view into the text, even when it is empty.

[[nodiscard]] constexpr std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

[[nodiscard]] constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
  return trim_end(trim_start(text));
}

[[nodiscard]] constexpr bool is_blank(std::string_view text) { return trim_start(text).empty(); }

[[nodiscard]] constexpr std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

[[nodiscard]] constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

[[nodiscard]] constexpr bool is_one_of(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

/// Whether the word is in a list that has a space between entries.
[[nodiscard]] constexpr bool is_listed(std::string_view list, std::string_view word) {
  for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
    end = std::min(list.find(' ', at), list.size());
    if (list.substr(at, end - at) == word) return true;
  }
  return false;
}

/// Any byte past ASCII counts as a letter.
[[nodiscard]] constexpr bool is_word_character(char c) {
  return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

/// The run of word characters that starts the text, perhaps empty.
[[nodiscard]] constexpr std::string_view first_word(std::string_view text) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_word_character)};
}

[[nodiscard]] constexpr std::string_view last_word(std::string_view text) {
  return {std::find_if_not(text.rbegin(), text.rend(), is_word_character).base(), text.end()};
}

/// Removes the prefix if it is there, and says whether it was.
constexpr bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes the first line of the text, and returns it without its line break or byte order mark.
constexpr std::string_view take_line(std::string_view& text, char line_break = '\n') {
  std::string_view line = text.substr(0, text.find(line_break));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  while (line.ends_with('\r')) line.remove_suffix(1);
  consume(line, byte_order_mark);
  return line;
}

/// CR for text that has no other kind of line break.
[[nodiscard]] constexpr char line_break_of(std::string_view text) {
  return !contains(text, "\n") && contains(text, "\r") ? '\r' : '\n';
}

/// Where a view into the text starts.
[[nodiscard]] constexpr std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

}  // namespace inferex::server
