#pragma once

#include <algorithm>
#include <string_view>

namespace inferex::server {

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
