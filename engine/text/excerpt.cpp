#include "engine/text/excerpt.h"

#include <array>
#include <cstdio>

#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// Log lines start alike, so the end tells as much as the start.
constexpr std::size_t kept_at_each_end = 30;

std::string visible(char32_t c) {
  if (c == U'\t') return "\\t";
  if (c == U'\n') return "\\n";
  if (c == U'\r') return "\\r";
  if (is_visible(c) || is_combining_mark(c)) return encode_utf8({&c, 1});
  std::array<char, 16> escape{};
  std::snprintf(escape.data(), escape.size(), c < 0x100 ? "\\x%02x" : "\\u{%x}", unsigned{c});
  return escape.data();
}

std::string visible(std::u32string_view text) {
  std::string shown;
  for (const char32_t c : text) shown += visible(c);
  return shown;
}

}  // namespace

std::string excerpt(std::u32string_view text) {
  if (text.size() <= 2 * kept_at_each_end + 1) return '"' + visible(text) + '"';
  return '"' + visible(text.substr(0, kept_at_each_end)) + "…" +
         visible(text.substr(text.size() - kept_at_each_end)) + '"';
}

std::string excerpt(std::string_view utf8) { return excerpt(decode_utf8(utf8)); }

std::string with_commas(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  return with_commas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace inferex
