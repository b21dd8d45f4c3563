// What the server and the command line refuse. docs/limits.md lists every limit.
#pragma once

#include <cstddef>

namespace inferex::limits {

inline constexpr std::size_t document_bytes = std::size_t{64} << 20;
inline constexpr std::size_t selection_bytes = std::size_t{32} << 20;
inline constexpr std::size_t selection_lines = 1'000'000;
inline constexpr std::size_t selection_ranges = 100'000;
inline constexpr std::size_t input_bytes = std::size_t{2} << 30;
/// The `top` of a hover or picker.
inline constexpr std::size_t shown_candidates = 20;

}  // namespace inferex::limits
