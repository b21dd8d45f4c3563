#include "engine/english/meaning/formats.h"

#include <string>
#include <vector>

#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

constexpr std::size_t longest_number = 12;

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

Regex stand_in(char c) {
  if (c == 'A' || c == 'L') return Regex::set(chars::upper());
  if (c == 'a' || c == 'l') return Regex::set(chars::lower());
  return Regex::set(chars::digit());
}

}  // namespace

Regex numbers_between(std::string_view low, std::string_view high) {
  const bool ascends = low.size() < high.size() || (low.size() == high.size() && low < high);
  if (!consists_of(low, is_digit) || !consists_of(high, is_digit) || !ascends ||
      high.size() > longest_number) {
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
  if (low.empty() || !consists_of(low, is_digit) || low.size() > longest_number) {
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
