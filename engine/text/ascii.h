#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace inferex {

/// Whether every byte is ASCII, and `lowest` or above. A million lines may pass through here, so it
/// tests 16 bytes at a time.
[[nodiscard]] inline bool is_ascii_from(signed char lowest, std::string_view bytes) {
  using Block [[gnu::vector_size(16)]] = signed char;
  if (bytes.size() < sizeof(Block))
    return std::ranges::all_of(bytes, [&](signed char byte) { return byte >= lowest; });
  const auto others_at = [&](std::size_t at) {
    Block block;
    std::memcpy(&block, bytes.data() + at, sizeof block);
    return block < lowest;
  };
  auto others = others_at(bytes.size() - sizeof(Block));
  for (std::size_t at = 0; at + sizeof(Block) < bytes.size(); at += sizeof(Block))
    others |= others_at(at);
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(others);
  return (halves[0] | halves[1]) == 0;
}

}  // namespace inferex
