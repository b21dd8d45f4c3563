// A text's outline is the length of its first word or number, and its first two other characters.
// Each row lists the outlines that its sign allows, so most rows are passed over unread.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace inferex::formats {

struct Outline {
  static constexpr std::size_t longest_token = 63;
  static constexpr std::size_t mark_count = 2;

  /// Sets of bits, so that one outline can stand for several texts.
  std::uint64_t token_lengths = 0;
  std::array<std::uint64_t, mark_count> marks{};

  enum class Kind : std::uint8_t { digit, letter, mark };

  static constexpr Kind kind_of(char32_t c) {
    if (c >= '0' && c <= '9') return Kind::digit;
    return (c | U' ') >= 'a' && (c | U' ') <= 'z' ? Kind::letter : Kind::mark;
  }
  /// Some marks share a bit, which only lets more rows through.
  static constexpr std::uint64_t bit_of(char32_t mark) {
    constexpr char32_t first_wide = 128;
    return std::uint64_t{1} << (std::min(mark, first_wide) % longest_token);
  }
  static constexpr std::uint64_t no_mark = std::uint64_t{1} << longest_token;

  constexpr void add(std::u32string_view text) {
    std::size_t length = 0;
    while (length < std::min(text.size(), longest_token) && kind_of(text[length]) != Kind::mark &&
           kind_of(text[length]) == kind_of(text[0])) {
      ++length;
    }
    token_lengths |= std::uint64_t{1} << length;
    std::size_t at = length;
    for (std::uint64_t& mark : marks) {
      while (at < text.size() && kind_of(text[at]) != Kind::mark) ++at;
      mark |= at < text.size() ? bit_of(text[at++]) : no_mark;
    }
  }

  [[nodiscard]] constexpr bool includes(const Outline& other) const {
    return ((other.token_lengths & ~token_lengths) | (other.marks[0] & ~marks[0]) |
            (other.marks[1] & ~marks[1])) == 0;
  }
};

}  // namespace inferex::formats
