#include "engine/dialects/classes.h"
#include "engine/dialects/print.h"
#include "engine/text/ascii.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex {

void Hazards::scan(std::string_view line) {
  if (is_ascii_from(' ', line)) return;
  while (!line.empty()) {
    const char32_t c = take_character(line);
    if (c >= ' ' && c < 0x80) continue;
    past_ascii |= c >= 0x80;
    line_breaks |= (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
    astral |= is_astral(c);
    clusters |= is_combining_mark(c) || printing::emoji_joiners().contains(c);
    odd_spaces |= printing::is_odd_space(c);
  }
}

}  // namespace inferex
