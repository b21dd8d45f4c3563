#include <cstdint>
#include <cstring>

#include "engine/dialects/classes.h"
#include "engine/dialects/print.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// Tests eight bytes at a time, since a million lines may pass through here.
void skip_printable_ascii(std::string_view& bytes) {
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  for (std::uint64_t block = 0; bytes.size() >= sizeof block; bytes.remove_prefix(sizeof block)) {
    std::memcpy(&block, bytes.data(), sizeof block);
    if (((block | (block - ' ' * each_byte)) & 0x80 * each_byte) != 0) break;
  }
  while (!bytes.empty() && static_cast<signed char>(bytes.front()) >= ' ') bytes.remove_prefix(1);
}

}  // namespace

void Hazards::scan(std::string_view line) {
  for (skip_printable_ascii(line); !line.empty(); skip_printable_ascii(line)) {
    const char32_t c = take_character(line);
    past_ascii |= c >= 0x80;
    line_breaks |= (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
    astral |= is_astral(c);
    clusters |= is_combining_mark(c) || printing::emoji_joiners().contains(c);
    odd_spaces |= printing::is_odd_space(c);
  }
}

}  // namespace inferex
