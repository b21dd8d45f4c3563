#include "engine/text/utf8.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "engine/text/ascii.h"

namespace inferex {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

/// The length of the first character, or a negative number if it is invalid.
utf8proc_ssize_t read_first(std::string_view bytes, utf8proc_int32_t& c) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                          static_cast<utf8proc_ssize_t>(bytes.size()), &c);
}

void skip_ascii(std::string_view& bytes) {
  for (std::uint64_t block = 0; bytes.size() >= sizeof block; bytes.remove_prefix(sizeof block)) {
    std::memcpy(&block, bytes.data(), sizeof block);
    if ((block & 0x8080'8080'8080'8080) != 0) break;
  }
  while (!bytes.empty() && static_cast<unsigned char>(bytes.front()) < 0x80) bytes.remove_prefix(1);
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  if (is_ascii_from('\0', bytes)) return true;
  for (skip_ascii(bytes); !bytes.empty(); skip_ascii(bytes)) {
    utf8proc_int32_t c = 0;
    const auto length = read_first(bytes, c);
    if (length < 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

char32_t take_character(std::string_view& bytes) {
  utf8proc_int32_t c = static_cast<unsigned char>(bytes.front());
  const auto length = c < 0x80 ? 1 : read_first(bytes, c);
  bytes.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  return length < 0 ? replacement_character : static_cast<char32_t>(c);
}

std::u32string decode_utf8(std::string_view bytes) {
  std::u32string text(bytes.size(), 0);
  std::size_t length = 0;
  while (!bytes.empty()) text[length++] = take_character(bytes);
  text.resize(length);
  return text;
}

void append_utf8(std::string& out, char32_t c) {
  if (c < 0x80) return out.push_back(static_cast<char>(c));
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(c), bytes.data());
  out.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string encode_utf8(std::u32string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (const char32_t c : text) append_utf8(bytes, c);
  return bytes;
}

}  // namespace inferex
