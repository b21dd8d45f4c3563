#pragma once

namespace inferex {

/// Past the Basic Multilingual Plane, so two units in UTF-16.
[[nodiscard]] constexpr bool is_astral(char32_t c) { return c > 0xFFFF; }

[[nodiscard]] constexpr bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

/// Whether a reader can see it on its own: no control, format or combining character, and no
/// space but U+0020.
[[nodiscard]] bool is_visible(char32_t c);

[[nodiscard]] bool is_combining_mark(char32_t c);

}  // namespace inferex
