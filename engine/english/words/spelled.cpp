#include "engine/english/words/spelled.h"

#include <array>

namespace inferex::english {
namespace {

bool is_range(std::string_view text) {
  if (text.size() < 3 || text[1] != '-' || text[0] >= text[2]) return false;
  const auto both = [&](bool (*is_member)(char)) {
    return is_member(text[0]) && is_member(text[2]);
  };
  return both(is_digit) || both(is_lower) || both(is_upper);
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string to_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::optional<int> number_named(std::string_view word) {
  static constexpr auto small = std::to_array<std::string_view>(
      {"zero",     "one",     "two",     "three",     "four",     "five",    "six",
       "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
       "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"});
  static constexpr auto tens = std::to_array<std::string_view>(
      {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred"});
  if (const auto* found = std::find(small.begin(), small.end(), word); found != small.end()) {
    return static_cast<int>(found - small.begin());
  }
  if (const auto* found = std::find(tens.begin(), tens.end(), word); found != tens.end()) {
    return 10 * static_cast<int>(found - tens.begin() + 2);
  }
  return std::nullopt;
}

std::optional<std::string> without_thousands_commas(std::string_view text) {
  std::string digits;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool wants_comma = (text.size() - i) % 4 == 0;
    if (wants_comma ? text[i] != ',' || i == 0 : !is_digit(text[i])) return std::nullopt;
    if (!wants_comma) digits += text[i];
  }
  return digits.size() < text.size() ? std::optional(digits) : std::nullopt;
}

bool is_character_ranges(std::string_view text) {
  // `1-4` alone is more often a count, so the parser gets it in three tokens.
  if (!is_range(text) || (is_digit(text[0]) && text.size() == 3 && text != "0-9")) return false;
  if (is_digit(text[0]) && text.size() > 3 && !is_range(text.substr(3))) return false;
  while (is_range(text)) text.remove_prefix(3);
  return std::none_of(text.begin(), text.end(), is_alphanumeric);
}

bool is_mask(std::string_view text) {
  constexpr std::string_view stand_ins = "x#ymdhsnal9";
  const std::string lower = to_lower(text);
  std::size_t doubled = 0;
  bool punctuated = false;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const char c = lower[i];
    if (stand_ins.find(c) == std::string_view::npos) {
      if (is_alphanumeric(c) && (text[i] != 'T' || i == 0)) return false;
      punctuated = true;
      continue;
    }
    const bool repeats = i > 0 && lower[i - 1] == c;
    const bool is_repeated = i + 1 < lower.size() && lower[i + 1] == c;
    const bool stands_apart = (i == 0 || !is_alphanumeric(lower[i - 1])) &&
                              (i + 1 == lower.size() || !is_alphanumeric(lower[i + 1]));
    if (!repeats && !is_repeated && !stands_apart) return false;
    doubled += repeats ? 1 : 0;
  }
  if (std::none_of(text.begin(), text.end(), is_letter) && text.find('#') == std::string::npos) {
    return punctuated && doubled >= 3;
  }
  return lower == "x.x.x" || lower == "x.x.x.x" || (punctuated ? doubled >= 1 : doubled >= 3);
}

}  // namespace inferex::english
