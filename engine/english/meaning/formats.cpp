#include "engine/english/meaning/formats.h"

#include <string>
#include <vector>

#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

Regex stand_in(char c) {
  if (c == 'A' || c == 'L') return Regex::set(chars::upper());
  if (c == 'a' || c == 'l') return Regex::set(chars::lower());
  return Regex::set(chars::digit());
}

}  // namespace

Regex masked(std::string_view mask) {
  std::vector<Regex> parts;
  while (!mask.empty()) {
    const char c = mask[0];
    const std::string_view run = mask.substr(0, mask.find_first_not_of(c));
    const auto length = static_cast<std::uint32_t>(run.size());
    if (c != '#' && (c == 'T' || !is_alphanumeric(c))) {
      parts.push_back(Regex::literal(decode_utf8(run)));
    } else if (to_lower(run) == "mmm") {
      parts.push_back(Regex::repeat(Regex::set(chars::letter()), length, length));
    } else {
      // A lone `x` is a number, and a lone `d`, `m` or `h` is one that need not be padded.
      const bool is_lone =
          length == 1 && std::string_view("dmh").find(to_lower(run)) != std::string::npos;
      const std::uint32_t most = run == "x" ? Regex::unbounded : length + (is_lone ? 1 : 0);
      parts.push_back(Regex::repeat(stand_in(c), length, most));
    }
    mask.remove_prefix(length);
  }
  return Regex::concat(std::move(parts));
}

}  // namespace inferex::english
