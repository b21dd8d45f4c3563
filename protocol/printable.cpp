#include "protocol/printable.h"

#include <utf8proc.h>

#include <array>
#include <cstdio>

namespace inferex::protocol {
namespace {

bool disturbs_display(utf8proc_int32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

std::string escape(utf8proc_int32_t c) {
  if (c == '\t') return "\\t";
  if (c == '\n') return "\\n";
  if (c == '\r') return "\\r";
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), c <= 0xFF ? "\\x%02x" : "\\u%04x",
                static_cast<unsigned>(c));
  return text.data();
}

}  // namespace

std::string printable(std::string_view text, std::size_t max_characters) {
  std::string shown;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == max_characters) return shown + "…";
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t c = 0;
    const auto size = utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size()), &c);
    const std::string_view character =
        text.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1);
    if (size <= 0) {
      shown += escape(*bytes);
    } else if (disturbs_display(c)) {
      shown += escape(c);
    } else {
      shown += character;
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

}  // namespace inferex::protocol
