#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace inferex::automata {

inline constexpr char32_t ascii_size = 128;

/// A set of ASCII characters in two machine words.
struct AsciiMask {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  /// Characters past ASCII are left out.
  static constexpr AsciiMask range(char32_t first, char32_t last) {
    return below(last + 1) & ~below(first);
  }
  static constexpr AsciiMask of(char32_t c) { return range(c, c); }

  [[nodiscard]] constexpr bool any() const { return (low | high) != 0; }
  /// `c` must be ASCII.
  [[nodiscard]] constexpr bool contains(char32_t c) const {
    return ((c < 64 ? low : high) >> (c % 64) & 1) != 0;
  }
  [[nodiscard]] constexpr char32_t lowest() const {
    return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high);
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (auto bits = low; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
    for (auto bits = high; bits != 0; bits &= bits - 1) visit(64 + std::countr_zero(bits));
  }

  constexpr AsciiMask operator|(AsciiMask other) const {
    return {low | other.low, high | other.high};
  }
  constexpr AsciiMask operator&(AsciiMask other) const {
    return {low & other.low, high & other.high};
  }
  constexpr AsciiMask operator~() const { return {~low, ~high}; }
  constexpr bool operator==(const AsciiMask&) const = default;

 private:
  static constexpr AsciiMask below(char32_t end) {
    const auto ones = [](char32_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; };
    return {ones(end), ones(std::max<char32_t>(end, 64) - 64)};
  }
};

inline constexpr AsciiMask word_mask = AsciiMask::range('a', 'z') | AsciiMask::range('A', 'Z') |
                                       AsciiMask::range('0', '9') | AsciiMask::of('_');

}  // namespace inferex::automata
