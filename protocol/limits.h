// What one message may hold. docs/limits.md lists every limit.
#pragma once

#include <cstddef>

namespace inferex::protocol::limits {

inline constexpr std::size_t header_bytes = std::size_t{8} << 10;
inline constexpr std::size_t message_bytes = std::size_t{128} << 20;
inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t json_values = 4'000'000;

}  // namespace inferex::protocol::limits
