#include "engine/regex/numbers.h"

#include <string>
#include <utility>
#include <vector>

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

}  // namespace

Regex numbers_between(std::string_view low, std::string_view high) {
  const bool ascends = low.size() < high.size() || (low.size() == high.size() && low < high);
  if (!is_number(low) || !is_number(high) || !ascends || high.size() > longest_number) {
    return Regex::nothing();
  }
  std::vector<Regex> ranges;
  for (std::size_t length = low.size(); length <= high.size(); ++length) {
    add_numbers({}, length == low.size() ? std::string(low) : '1' + std::string(length - 1, '0'),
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
