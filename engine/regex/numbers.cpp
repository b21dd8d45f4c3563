#include "engine/regex/numbers.h"

#include <string>
#include <utility>
#include <vector>

#include "engine/regex/properties.h"

namespace inferex {
namespace {

constexpr std::size_t longest_number = 12;

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Regex digit_between(int low, int high) { return Regex::set(CharSet::range(low, high)); }

Regex digits(std::size_t count) {
  const auto times = static_cast<std::uint32_t>(count);
  return Regex::repeat(Regex::set(chars::digit()), times, times);
}

// Both bounds have the same number of digits.
void add_numbers(const Regex& prefix, std::string_view low, std::string_view high,
                 std::vector<Regex>& ranges) {
  if (low.empty()) return ranges.push_back(prefix);
  const std::string zeros(low.size() - 1, '0');
  const std::string nines(low.size() - 1, '9');
  const auto add_starting_with = [&](char first, std::string_view from, std::string_view to) {
    add_numbers(Regex::concat({prefix, digit_between(first, first)}), from, to, ranges);
  };
  if (low[0] == high[0]) return add_starting_with(low[0], low.substr(1), high.substr(1));
  const int first_whole = low[0] + (low.substr(1) == zeros ? 0 : 1);
  const int last_whole = high[0] - (high.substr(1) == nines ? 0 : 1);
  if (first_whole != low[0]) add_starting_with(low[0], low.substr(1), nines);
  if (first_whole <= last_whole) {
    ranges.push_back(
        Regex::concat({prefix, digit_between(first_whole, last_whole), digits(zeros.size())}));
  }
  if (last_whole != high[0]) add_starting_with(high[0], zeros, high.substr(1));
}

struct Decimal {
  explicit Decimal(std::string_view text) : is_negative(text.starts_with('-')) {
    bool after_point = false;
    for (const char c : text.substr(text.find_first_of("+-$") == 0 ? 1 : 0)) {
      if (c == '.' && !after_point) {
        after_point = true;
      } else if (c != ',' && c != '%') {
        (after_point ? places : whole) += c;
      }
    }
  }

  [[nodiscard]] bool has_only(char digit) const {
    return places.find_first_not_of(digit) == std::string::npos;
  }

  bool is_negative;
  std::string whole, places;
};

Regex with_zeros(const Regex& fraction) {
  return as_class(fraction).value_or(CharSet()).contains('0') ? Regex::literal(U"0")
                                                              : map_children(fraction, with_zeros);
}

Regex sizes_between(const std::string& low, const Decimal& high, const Regex& fraction) {
  const auto wholes_to = [&](const std::string& last) {
    return last == low ? Regex::literal(std::u32string(low.begin(), low.end()))
                       : numbers_between(low, last);
  };
  if (fraction == Regex() || (!high.places.empty() && high.has_only('9')))
    return Regex::concat({wholes_to(high.whole), fraction});
  if (!high.has_only('0') || wholes_to(high.whole) == Regex::nothing()) return Regex::nothing();
  const Regex last = Regex::literal(std::u32string(high.whole.begin(), high.whole.end()));
  return Regex::either(
      {Regex::concat({wholes_to(std::to_string(std::stoll(high.whole) - 1)), fraction}),
       Regex::concat({last, with_zeros(fraction)})});
}

}  // namespace

Regex decimals_between(std::string_view low, std::string_view high, Regex fraction) {
  const Decimal from(low), to(high);
  if (!is_number(from.whole) || !is_number(to.whole) || to.whole.size() > longest_number ||
      to.is_negative)
    return Regex::nothing();
  if (const auto places =
          static_cast<std::uint32_t>(std::max(from.places.size(), to.places.size()));
      places > 0 && fraction == Regex()) {
    fraction =
        Regex::optional(Regex::concat({Regex::literal(U"."), Regex::repeat(digits(1), 1, places)}));
  }
  Regex positive = sizes_between(from.is_negative ? "0" : from.whole, to, fraction);
  if (from.is_negative) {
    const Regex minus = Regex::literal(U"-"), negative = sizes_between("0", from, fraction);
    if (negative == positive) return Regex::concat({Regex::optional(minus), positive});
    return negative == Regex::nothing() || positive == Regex::nothing()
               ? Regex::nothing()
               : Regex::either({Regex::concat({minus, negative}), positive});
  }
  if (from.has_only('0')) return positive;
  // The least number above zero, such as 0.01, rules out zero and no more.
  if (from.whole != "0" || from.places.find_first_not_of('0') != from.places.size() - 1 ||
      from.places.back() != '1')
    return Regex::nothing();
  const Regex rest = Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded);
  return Regex::both({positive, Regex::concat({rest, digit_between('1', '9'), rest})});
}

Regex numbers_between(std::string_view low, std::string_view high) {
  const bool ascends = low.size() < high.size() || (low.size() == high.size() && low < high);
  if (!is_number(low) || !is_number(high) || !ascends || high.size() > longest_number) {
    return Regex::nothing();
  }
  std::vector<Regex> ranges;
  const auto first_of = [&](std::size_t length) {
    return length == low.size() ? std::string(low) : '1' + std::string(length - 1, '0');
  };
  // The lengths of which every number is in the range make one branch.
  const bool starts_round = low == '1' + std::string(low.size() - 1, '0');
  const std::size_t shortest = low.size() + (starts_round ? 0 : 1);
  const std::size_t longest = high.size() - (high == std::string(high.size(), '9') ? 0 : 1);
  for (std::size_t length = low.size(); length <= high.size(); ++length) {
    if (length == shortest && shortest < longest) {
      ranges.push_back(
          Regex::concat({digit_between('1', '9'),
                         Regex::repeat(digits(1), static_cast<std::uint32_t>(shortest - 1),
                                       static_cast<std::uint32_t>(longest - 1))}));
      length = longest;
      continue;
    }
    add_numbers({}, first_of(length),
                length == high.size() ? std::string(high) : std::string(length, '9'), ranges);
  }
  return Regex::either(std::move(ranges));
}

Regex numbers_from(std::string_view low) {
  if (!is_number(low) || low.size() > longest_number) {
    return Regex::nothing();
  }
  const bool is_round = low == '1' + std::string(low.size() - 1, '0');
  std::vector<Regex> ranges;
  if (!is_round) add_numbers({}, low, std::string(low.size(), '9'), ranges);
  const auto length = static_cast<std::uint32_t>(low.size() - (is_round ? 1 : 0));
  ranges.push_back(
      Regex::concat({digit_between('1', '9'), Regex::repeat(digits(1), length, Regex::unbounded)}));
  return Regex::either(std::move(ranges));
}

}  // namespace inferex
