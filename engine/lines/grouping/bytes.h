// Kinds of byte, and hashes that are built a piece at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace inferex::grouping {

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool is_past_ascii(char c) { return static_cast<unsigned char>(c) > 0x7F; }
/// Every byte of another script counts as one.
[[nodiscard]] constexpr bool is_letter(char c) {
  return is_lower(c) || is_upper(c) || is_past_ascii(c);
}
[[nodiscard]] constexpr bool is_alnum(char c) { return is_letter(c) || is_digit(c); }
[[nodiscard]] constexpr bool is_hex(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}
[[nodiscard]] constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
[[nodiscard]] constexpr bool is_among(char c, std::string_view marks) {
  return std::ranges::find(marks, c) != marks.end();
}

[[nodiscard]] constexpr bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
template <class Test>
[[nodiscard]] constexpr bool has_any(std::string_view text, Test test) {
  return std::ranges::any_of(text, test);
}
/// False for empty text.
template <class Test>
[[nodiscard]] constexpr bool is_all(std::string_view text, Test test) {
  return !text.empty() && std::ranges::all_of(text, test);
}

/// Where the run of bytes that pass the test ends, if it starts at `from`.
template <class Test>
[[nodiscard]] constexpr std::size_t end_of_run(std::string_view text, std::size_t from, Test test) {
  while (from < text.size() && test(text[from])) ++from;
  return from;
}

/// Lines are grouped by such hashes alone. A collision would only join two groups, and every
/// regex is checked against the lines of its group.
using Key = std::uint64_t;

[[nodiscard]] constexpr Key mix(Key key, std::uint64_t more) {
  key = (key ^ more) * 0x9E3779B97F4A7C15U + 1;
  return key ^ (key >> 32U);
}

}  // namespace inferex::grouping
