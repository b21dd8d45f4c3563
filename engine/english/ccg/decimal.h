#pragma once

#include <optional>
#include <string_view>

namespace inferex::english {

/// The number such as `-1.25` that starts the text. Apple's `from_chars` reads only integers.
constexpr std::optional<float> leading_decimal(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  if (text.empty() || text[0] < '0' || text[0] > '9') return std::nullopt;
  double digits = 0;
  double divisor = 1;
  bool is_past_point = false;
  for (const char c : text) {
    if (c == '.' && !is_past_point) {
      is_past_point = true;
      continue;
    }
    if (c < '0' || c > '9') break;
    digits = digits * 10 + (c - '0');
    if (is_past_point) divisor *= 10;
  }
  return static_cast<float>((is_negative ? -digits : digits) / divisor);
}

}  // namespace inferex::english
