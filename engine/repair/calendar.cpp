#include "engine/repair/calendar.h"

#include <algorithm>
#include <array>

#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

constexpr auto days_in_month = std::to_array({31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31});
constexpr int february = 2;
constexpr int leap_day = 29;
constexpr int longest_month = 31;
constexpr std::size_t year_digits = 4;

/// Three numbers with one mark between each two.
struct Date {
  std::size_t start = 0;
  std::array<std::u32string_view, 3> numbers;
};

std::optional<Date> first_date_in(std::u32string_view line) {
  constexpr std::u32string_view digits = U"0123456789";
  Date date{line.find_first_of(digits)};
  std::size_t at = date.start;
  for (std::u32string_view& number : date.numbers) {
    if (at >= line.size()) return std::nullopt;
    number = line.substr(at, line.find_first_not_of(digits, at) - at);
    if (number.empty() || number.size() > year_digits) return std::nullopt;
    at += number.size() + 1;
  }
  return date;
}

}  // namespace

std::optional<std::string> impossible_days(const Spelling& spell, std::u32string_view line) {
  const std::optional<Date> date = first_date_in(line);
  if (!date) return std::nullopt;
  const auto value = [&](std::size_t index) {
    return std::stoi(encode_utf8(date->numbers[index]));
  };
  const bool is_year_first = date->numbers[0].size() == year_digits;
  const bool is_day_first = !is_year_first && value(0) > std::ssize(days_in_month);
  const int month = value(is_year_first || is_day_first ? 1 : 0);
  const int day = value(is_year_first ? 2 : is_day_first ? 0 : 1);
  if (month < 1 || month > std::ssize(days_in_month) || day > longest_month ||
      day <= days_in_month[month - 1])
    return std::nullopt;

  const auto pair = [&](const std::string& months, const std::string& days) {
    return is_day_first ? days + '.' + months : months + '.' + days;
  };
  const std::string digit = spell.set(chars::digit());
  const std::string zero = '0' + spell.count({0, 1});
  std::string days = pair(zero + '2', "3[01]") + spell.bar() +
                     pair(spell.group(zero + "[469]" + spell.bar() + "11"), "31");
  const std::string year =
      is_year_first ? digit + spell.count({year_digits, year_digits}) + '.' : "";
  if (is_year_first) days = year + spell.group(days);
  if (month == february && day == leap_day) {
    // Of the years that end in 00, only each fourth is a leap year.
    const std::string by_four = spell.group("[02468][048]" + spell.bar() + "[13579][26]");
    const std::string leap =
        date->numbers[is_year_first ? 0 : 2].size() < year_digits
            ? by_four
            : digit + digit + spell.ahead("00", true) + by_four + spell.bar() + by_four + "00";
    days += spell.bar() + (is_year_first ? spell.ahead(leap, true) + year + pair(zero + '2', "29")
                                         : pair(zero + '2', "29") + '.' + spell.ahead(leap, true));
  }
  return date->start == 0 ? days : spell.set(~chars::digit()) + '*' + spell.group(days);
}

}  // namespace inferex::repair
