#pragma once

namespace inferex {

/// Past the Basic Multilingual Plane, so two units in UTF-16.
[[nodiscard]] constexpr bool is_astral(char32_t c) { return c > 0xFFFF; }

[[nodiscard]] constexpr bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

/// The two UTF-16 units of an astral character.
[[nodiscard]] constexpr char32_t high_surrogate(char32_t c) {
  return 0xD800 + ((c - 0x10000) >> 10);
}
[[nodiscard]] constexpr char32_t low_surrogate(char32_t c) { return 0xDC00 + (c & 0x3FF); }
[[nodiscard]] constexpr char32_t of_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
}

/// Whether a reader can see it on its own: no control, format or combining character, and no
/// space but U+0020.
[[nodiscard]] bool is_visible(char32_t c);

[[nodiscard]] bool is_combining_mark(char32_t c);

}  // namespace inferex
