// What `infer` refuses, with a LimitError. docs/limits.md states each figure.
#pragma once

#include <cstddef>

namespace inferex::limits {

inline constexpr std::size_t line_bytes = 100'000;
inline constexpr std::size_t sample_count = 20'000'000;
inline constexpr std::size_t sample_bytes = 4'000'000'000;
inline constexpr std::size_t negative_count = 1'000'000;
/// Samples, and negatives, for the paper's grammar and the exact searches, which take every line.
inline constexpr std::size_t exhaustive_count = 1'000;
inline constexpr std::size_t description_bytes = 2'000;
/// Words, numbers and punctuation marks. The English parser's work is linear in them.
inline constexpr std::size_t description_tokens = 600;
/// Distinct strings in a list, with a byte between them. Engines refuse much longer patterns.
inline constexpr std::size_t listed_bytes = 20'000;
/// The formats that an audit writes a regex for.
inline constexpr std::size_t format_count = 5'000;
inline constexpr std::size_t top = 100;
inline constexpr std::size_t beam = 10'000;

}  // namespace inferex::limits
