// A line is a suspect if it lacks a trait that all but a very few have, such as a digit or the
// usual number of commas. That takes one quick pass. Only then is a regex sought, for the other
// lines, and a suspect that it matches or nearly matches is cleared.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/lines/similar.h"
#include "engine/text/errors.h"
#include "engine/text/parallel.h"
#include "engine/untidy/finders.h"

namespace inferex {
namespace {

/// A bit for each ASCII mark, for letters and for digits, and for how the line starts.
using Traits = std::uint64_t;

constexpr std::string_view trait_bytes = "a0 \t!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
constexpr std::string_view starting_kinds = "a0[{(<\"#/";
/// Among fewer lines than this, a lone one may well be a variant.
constexpr std::size_t lines_per_stray = 20;
/// One or two new kinds of character make a variant, as in `1.2.0-rc1`.
constexpr int foreign_traits = 3;
/// The lines, spread evenly, from which the usual traits are learnt.
constexpr std::size_t lines_surveyed = 4'000;

constexpr std::array<Traits, 256> trait_of_byte = [] {
  std::array<Traits, 256> traits{};
  for (std::size_t byte = 0; byte < traits.size(); ++byte) {
    const std::size_t bit = trait_bytes.find(byte_kind(static_cast<char>(byte)));
    traits.at(byte) = Traits{1} << std::min(bit, trait_bytes.size());
  }
  return traits;
}();
constexpr Traits character_traits = (Traits{2} << trait_bytes.size()) - 1;

Traits traits_of(std::string_view line) {
  Traits traits = 0;
#pragma GCC unroll 8
  for (const char byte : line) traits |= trait_of_byte[static_cast<unsigned char>(byte)];
  const std::size_t first = line.find_first_not_of(" \t+-");
  if (first == std::string_view::npos) return traits;
  const std::size_t kind =
      std::min(starting_kinds.find(byte_kind(line[first])), starting_kinds.size());
  return traits | (character_traits + 1) << kind;
}

/// 1 of 20, 5 of 100, 35 of 5,000.
std::size_t very_few_of(std::size_t count) {
  return std::min(count / lines_per_stray, static_cast<std::size_t>(std::sqrt(count) / 2));
}

class Usual {
 public:
  explicit Usual(Lines lines) {
    std::vector<std::string_view> surveyed;
    for (std::size_t i = 0; i < lines.size(); i += lines.size() / lines_surveyed + 1) {
      surveyed.push_back(lines[i]);
    }
    std::array<std::size_t, 64> counts{};
    for (const std::string_view line : surveyed) {
      for (Traits rest = traits_of(line); rest != 0; rest &= rest - 1)
        ++counts.at(std::countr_zero(rest));
    }
    const std::size_t few = very_few_of(surveyed.size());
    for (std::size_t bit = 0; bit < counts.size(); ++bit) {
      if (counts.at(bit) + few >= surveyed.size()) common_ |= Traits{1} << bit;
      if (counts.at(bit) <= few) rare_ |= Traits{1} << bit;
    }
    // Free text may hold anything.
    rare_ &= (rare_ & trait_of_byte[' ']) != 0 ? character_traits : 0;
    for (const char mark : {',', ';', '|', '\t', '"', ']', '}'}) {
      if ((common_ & trait_of_byte.at(mark)) == 0) continue;
      std::map<std::ptrdiff_t, std::size_t> lines_by_count;
      for (const std::string_view line : surveyed) ++lines_by_count[std::ranges::count(line, mark)];
      std::size_t with_fewer = 0;
      for (const auto& [count, with_as_many] : lines_by_count) {
        with_fewer += with_as_many;
        if (with_fewer <= few) continue;
        if (with_as_many * 2 > surveyed.size()) fewest_marks_.emplace_back(mark, count);
        break;
      }
    }
  }

  [[nodiscard]] bool suspects(std::string_view line) const {
    const Traits traits = traits_of(line);
    return (common_ & ~traits) != 0 || std::popcount(rare_ & traits) >= foreign_traits ||
           std::ranges::any_of(fewest_marks_, [&](const auto& fewest) {
             return std::ranges::count(line, fewest.first) < fewest.second;
           });
  }

 private:
  Traits common_ = 0;
  Traits rare_ = 0;
  std::vector<std::pair<char, std::ptrdiff_t>> fewest_marks_;
};

}  // namespace

std::vector<OddLine> strays_in(Lines lines, const Generaliser& generalise,
                               const std::stop_token& stop) {
  const std::size_t few = very_few_of(lines.size());
  if (few == 0) return {};
  const Usual usual(lines);
  std::array<std::vector<OddLine>, 2> halves;
  in_halves(lines.size(), [&](std::size_t half, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end && halves.at(half).size() <= few; ++i) {
      throw_if_cancelled(stop);
      if (usual.suspects(lines[i])) halves.at(half).push_back({i, Oddity::stray});
    }
  });
  std::vector<OddLine> strays = std::move(halves[0]);
  strays.insert(strays.end(), halves[1].begin(), halves[1].end());
  if (strays.empty() || strays.size() > few) return {};

  std::vector<std::string_view> others;
  for (std::size_t i = 0, next = 0; i < lines.size(); ++i) {
    if (next < strays.size() && strays[next].index == i) {
      ++next;
    } else if (i % (lines.size() / lines_surveyed + 1) == 0) {
      others.push_back(lines[i]);
    }
  }
  const std::optional<Regex> regex = generalise(others);
  if (!regex) return {};
  Matcher matcher(*regex);
  std::erase_if(strays, [&](const OddLine& suspect) {
    const Lines line = lines.subspan(suspect.index, 1);
    return matcher.matches(line[0]) || !near_misses(*regex, line, stop).empty();
  });
  return strays;
}

}  // namespace inferex
