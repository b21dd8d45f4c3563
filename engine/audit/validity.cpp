#include "engine/audit/validity.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/lines/grouping/bytes.h"

namespace inferex {
namespace {

/// Up to four short numbers with one kind of mark between them.
struct Numbers {
  std::array<unsigned, 4> values{};
  std::array<std::size_t, 4> widths{};
  std::size_t count = 0;
  char mark = 0;
};

Numbers take_numbers(std::string_view& text) {
  constexpr std::size_t widest = 4;
  Numbers numbers;
  while (true) {
    const std::size_t width = grouping::end_of_run(text, 0, grouping::is_digit);
    if (width == 0 || width > widest || numbers.count == numbers.values.size()) return {};
    unsigned& value = numbers.values.at(numbers.count);
    for (const char digit : text.substr(0, width)) value = value * 10 + (digit - '0');
    numbers.widths.at(numbers.count++) = width;
    text.remove_prefix(width);
    if (text.size() < 2 || !grouping::is_digit(text[1])) return numbers;
    if (numbers.count == 1 && grouping::is_among(text[0], "-/.:")) numbers.mark = text[0];
    if (text[0] != numbers.mark) return numbers;
    text.remove_prefix(1);
  }
}

bool is_day(unsigned year, unsigned month, unsigned day) {
  namespace time = std::chrono;
  return (time::year(static_cast<int>(year)) / time::month(month) / time::day(day)).ok();
}

std::string_view fault_of_time(const Numbers& time) {
  const auto [hour, minute, second, more] = time.values;
  if (time.mark != ':' || time.count > 3 || time.widths[0] > 2 || time.widths[1] != 2) return {};
  // A day ends at 24:00, and may have a leap second.
  const bool is_time = (hour < 24 || (hour == 24 && minute == 0)) && minute < 60 && second <= 60;
  return is_time ? "" : "no such time";
}

}  // namespace

std::string_view fault_of(std::string_view value) {
  const Numbers first = take_numbers(value);
  const auto [a, b, c, d] = first.values;
  if (first.mark == ':') return fault_of_time(first);
  if (first.count == 4 && first.mark == '.')
    return std::ranges::max(first.values) > 255 ? "no such IPv4 address" : "";
  if (first.count != 3 || first.widths[1] > 2) return {};
  const bool year_leads = first.widths[0] == 4 && first.widths[2] <= 2;
  if (!year_leads && (first.widths[0] > 2 || first.widths[2] != 4)) return {};
  if (year_leads ? !is_day(a, b, c) : !is_day(c, a, b) && !is_day(c, b, a)) return "no such date";
  if (value.empty() || !grouping::is_among(value[0], "T ")) return {};
  value.remove_prefix(1);
  return fault_of_time(take_numbers(value));
}

}  // namespace inferex
