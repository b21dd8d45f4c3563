#include "protocol/position.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace inferex::protocol {
namespace {

constexpr std::array<std::string_view, 3> names = {"utf-8", "utf-16", "utf-32"};

std::size_t character_size(char lead) {
  return static_cast<std::size_t>(std::max(1, std::countl_one(static_cast<unsigned char>(lead))));
}

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (; text.size() >= sizeof bits; text.remove_prefix(sizeof bits)) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return (bits & 0x8080808080808080) == 0;
}

}  // namespace

std::string_view name_of(Encoding encoding) { return names[static_cast<std::size_t>(encoding)]; }

std::optional<Encoding> encoding_named(std::string_view name) {
  const auto* found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Encoding>(found - names.begin());
}

std::size_t count_units(std::string_view utf8, Encoding encoding) {
  if (encoding == Encoding::utf8 || is_ascii(utf8)) return utf8.size();
  std::size_t characters = 0;
  std::size_t astral = 0;
  for (const char byte : utf8) {
    characters += is_continuation(byte) ? 0 : 1;
    astral += static_cast<unsigned char>(byte) >= 0xF0 ? 1 : 0;
  }
  return encoding == Encoding::utf16 ? characters + astral : characters;
}

Prefix prefix_within(std::string_view utf8, std::size_t units, Encoding encoding) {
  const std::string_view head = utf8.substr(0, units);
  if (is_ascii(head)) return {head.size(), head.size()};
  Prefix prefix;
  while (prefix.bytes < utf8.size()) {
    const std::string_view character =
        utf8.substr(prefix.bytes, character_size(utf8[prefix.bytes]));
    const std::size_t width = character.size() == 1 ? 1 : count_units(character, encoding);
    if (prefix.units + width > units) break;
    prefix.bytes += character.size();
    prefix.units += width;
  }
  return prefix;
}

}  // namespace inferex::protocol
