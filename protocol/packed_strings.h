// A long array of strings is held as one binary value, which JSON text cannot otherwise give. That
// spares an allocation for each string, and keeps a pass over them in the cache.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace inferex::protocol {

/// Each string's size in four bytes, and then the string.
using PackedStrings = std::vector<std::uint8_t>;

inline void pack(std::string_view text, PackedStrings& packed) {
  const auto size = static_cast<std::uint32_t>(text.size());
  const std::size_t at = packed.size();
  packed.resize(at + sizeof size + size);
  std::memcpy(packed.data() + at, &size, sizeof size);
  std::memcpy(packed.data() + at + sizeof size, text.data(), size);
}

[[nodiscard]] inline std::vector<std::string_view> unpacked(const PackedStrings& packed) {
  std::vector<std::string_view> strings;
  std::uint32_t size = 0;
  for (std::size_t at = 0; at < packed.size(); at += sizeof size + size) {
    std::memcpy(&size, packed.data() + at, sizeof size);
    strings.emplace_back(reinterpret_cast<const char*>(packed.data()) + at + sizeof size, size);
  }
  return strings;
}

}  // namespace inferex::protocol
