// Rules on the value of a number.
#include <algorithm>
#include <string>

#include "engine/model/rules/rules.h"
#include "engine/regex/numbers.h"

namespace inferex::model {
namespace {

using enum RuleKind;

/// Nobody spells out the range of a longer number.
constexpr Position longest_ranged = 6;

Regex digits(std::uint32_t min, std::uint32_t max) {
  return Regex::repeat(Regex::set(chars::digit()), min, max);
}

std::uint64_t number_of(std::u32string_view digits) {
  std::uint64_t number = 0;
  for (const char32_t c : digits.substr(0, 2 * std::size_t{longest_ranged}))
    number = 10 * number + (c - U'0');
  return number;
}

void offer_ranges(const Regex& regex, const Column& column, const Texts& unwanted,
                  Narrowings& narrowings) {
  const auto is_number = [](std::u32string_view text) {
    return !text.empty() && chars::digit().includes(CharSet::of(text));
  };
  if (column.longest > longest_ranged || !is_number(unwanted[0])) return;
  std::vector<std::uint64_t> numbers;
  for (const std::u32string_view text : unwanted) {
    if (is_number(text)) numbers.push_back(number_of(text));
  }
  Range seen{std::numeric_limits<std::uint64_t>::max(), 0};
  bool has_leading_zero = false;
  for (const Value& value : column.values) {
    seen = {std::min(seen.low, number_of(value.text())),
            std::max(seen.high, number_of(value.text()))};
    has_leading_zero |= value.size > 1 && value.chars[0] == U'0';
  }
  const Bounds lengths = length_bounds(regex);
  const bool is_open = lengths.max > longest_ranged;
  const bool is_padded =
      column.shortest == column.longest && (has_leading_zero || lengths.min == lengths.max);
  const std::uint64_t top = number_of(
      std::u32string(is_padded ? column.longest : std::min(lengths.max, longest_ranged + 1), U'9'));
  const auto spelled = [&](std::uint64_t number) {
    const std::string digits = std::to_string(number);
    return std::string(is_padded ? column.longest - digits.size() : 0, '0') + digits;
  };
  for (const auto& [low, high, rule] : ranges_between(seen, {0, top}, numbers, range)) {
    const bool has_no_top = is_open && !is_padded && high == top;
    const Regex allowed =
        has_no_top ? numbers_from(spelled(low)) : numbers_between(spelled(low), spelled(high));
    const bool may_pad = has_leading_zero && !is_padded;
    narrowings.offer(
        may_pad ? Regex::concat({Regex::optional(Regex::literal(U"0")), allowed}) : allowed, rule);
  }
}

/// Even, odd, fives, tens and quarters of an hour.
void offer_steps(const Regex& regex, const Column& column, Narrowings& narrowings) {
  const Bounds lengths = length_bounds(regex);
  const Regex head = digits(std::max(lengths.min, 1U) - 1,
                            lengths.max == Regex::unbounded ? lengths.max : lengths.max - 1);
  for (const std::u32string_view last : {U"02468", U"13579", U"05", U"0"}) {
    narrowings.offer(Regex::concat({head, Regex::set(CharSet::of(last))}),
                     {.kind = step, .size = column.distinct});
  }
  std::vector<Regex> quarters;
  for (const std::u32string_view minutes : {U"00", U"15", U"30", U"45"})
    quarters.push_back(Regex::literal(minutes));
  narrowings.offer(Regex::either(quarters), {.kind = step, .size = column.distinct});
}

/// From 0 or 1 up to a whole number, after which the fraction is all zeros: `0\.\d+|1\.0+`.
void offer_decimal_ranges(const Column& column, const Texts& unwanted, Narrowings& narrowings) {
  // A number's whole part, and 1 if it goes beyond that.
  const auto ceiling = [](std::u32string_view text) {
    const std::size_t point = std::min(text.find(U'.'), text.size());
    return number_of(text.substr(0, point)) +
           (text.find_first_not_of(U".0", point) < text.size() ? 1 : 0);
  };
  Range seen{std::numeric_limits<std::uint64_t>::max(), 0};
  Bounds places{Regex::unbounded, 0};
  bool some_are_whole = false;
  for (const Value& value : column.values) {
    const Position point = value.run_end(atom::digit);
    seen = {std::min(seen.low, number_of(value.first(point).text())),
            std::max(seen.high, ceiling(value.text()))};
    some_are_whole |= point == value.size;
    if (point < value.size)
      places = {std::min(places.min, value.size - point - 1),
                std::max(places.max, value.size - point - 1)};
  }
  if (places.min != places.max) places = {1, Regex::unbounded};
  const auto fraction = [&](const CharSet& members) {
    const Regex all = Regex::concat(
        {Regex::literal(U"."), Regex::repeat(Regex::set(members), places.min, places.max)});
    return some_are_whole ? Regex::optional(all) : all;
  };
  const auto spelled = [](std::uint64_t low, std::uint64_t high) {
    const std::string first = std::to_string(low);
    return low == high ? Regex::literal(std::u32string(first.begin(), first.end()))
                       : numbers_between(first, std::to_string(high));
  };
  std::vector<std::uint64_t> numbers;
  for (const std::u32string_view text : unwanted)
    numbers.push_back(ceiling(text) > seen.high ? ceiling(text)
                                                : number_of(text.substr(0, text.find(U'.'))));
  const std::uint64_t top = number_of(std::u32string(longest_ranged, U'9'));
  for (auto [low, high, rule] : ranges_between(seen, {0, top}, numbers, decimal_range)) {
    if (high == top || high == low) continue;
    narrowings.offer(
        Regex::either({Regex::concat({spelled(low, high - 1), fraction(chars::digit())}),
                       Regex::concat({spelled(high, high), fraction(CharSet::of('0'))})}),
        rule);
  }
}

}  // namespace

void offer_numbers(const Regex& regex, const Column& column, const Texts& unwanted,
                   Narrowings& narrowings) {
  const auto is_decimal = [](std::u32string_view text) {
    return !text.empty() && text.find_first_not_of(U"0123456789.") == std::u32string_view::npos &&
           std::ranges::count(text, U'.') <= 1 && text.front() != U'.' && text.back() != U'.';
  };
  if (column.content == Content::digits) {
    offer_ranges(regex, column, unwanted, narrowings);
    offer_steps(regex, column, narrowings);
  } else if (std::ranges::all_of(column.values, is_decimal, &Value::text) &&
             std::ranges::all_of(unwanted, is_decimal)) {
    offer_decimal_ranges(column, unwanted, narrowings);
  }
}

}  // namespace inferex::model
