#include "engine/extract/view.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/text/utf8.h"

namespace inferex::extraction {
namespace {

constexpr auto ascii_kinds = [] {
  std::array<Kinds, 128> kinds{};
  for (std::size_t c = 0; c < kinds.size(); ++c) {
    kinds[c] = c >= '0' && c <= '9'                   ? kind::digit
               : c >= 'A' && c <= 'Z'                 ? kind::upper
               : c >= 'a' && c <= 'z'                 ? kind::lower
               : c == '_'                             ? kind::underscore
               : c == ' ' || (c >= '\t' && c <= '\r') ? kind::space
                                                      : kind::punctuation;
  }
  return kinds;
}();

bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

Kinds kind_of(char32_t c) {
  if (c < ascii_kinds.size()) return ascii_kinds[c];
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_ME) return kind::punctuation;
  const bool is_thai_or_lao = c >= 0xE00 && c <= 0xEFF;
  const bool is_east_asian = c >= 0x2E80;
  return is_thai_or_lao || is_east_asian ? kind::unspaced : kind::foreign;
}

View::View(std::span<const std::string_view> lines) : text("\n") {
  for (const std::string_view line : lines) text.append(line).push_back('\n');
  kinds.resize(text.size());
  Kinds* next = kinds.data() + 1;
  for (std::string_view rest : lines) {
    while (!rest.empty()) {
      const auto byte = static_cast<unsigned char>(rest.front());
      if (byte < ascii_kinds.size()) {
        *next++ = ascii_kinds[byte];
        rest.remove_prefix(1);
      } else {
        const std::size_t before = rest.size();
        const Kinds its = kind_of(take_character(rest));
        next = std::fill_n(next, before - rest.size(), its);
      }
    }
    ++next;
  }
}

View View::mirrored() const {
  View view = *this;
  std::ranges::reverse(view.text);
  std::ranges::reverse(view.kinds);
  view.is_mirrored = !is_mirrored;
  return view;
}

Offset View::after_character(Offset at) const {
  if (is_mirrored) {
    while (is_continuation(text[at])) ++at;
    return at + 1;
  }
  for (++at; is_continuation(text[at]);) ++at;
  return at;
}

Offset View::after_token(Offset at) const {
  if (is_edge(at)) return at;
  return is(at, kind::word) ? skip(at, kind::word) : after_character(at);
}

Offset View::line_start(Offset at) const {
  while (!is_edge(at - 1)) --at;
  return at;
}

std::u32string View::characters(std::string_view bytes) const {
  return is_mirrored ? decode_utf8(std::string(bytes.rbegin(), bytes.rend())) : decode_utf8(bytes);
}

Regex View::sequence(std::vector<Regex> parts) const {
  if (is_mirrored) std::ranges::reverse(parts);
  return Regex::concat(std::move(parts));
}

}  // namespace inferex::extraction
