// Where between the samples and a negative a bound may lie.
#include <algorithm>
#include <array>

#include "engine/model/rules/rules.h"

namespace inferex::model {
namespace {

using Number = std::uint64_t;

// The ends of clocks, calendars, angles, bytes, ports, status codes, scores and name lengths.
constexpr std::array<Number, 37> well_known_highs{
    5,   7,   8,   12,  16,   23,   24,   31,   32,   53,   59,   60,  63,
    64,  90,  99,  100, 120,  127,  128,  150,  180,  255,  256,  359, 360,
    365, 366, 599, 999, 1023, 1024, 2099, 4094, 4095, 9999, 65535};
constexpr std::array<Number, 8> well_known_lows{3, 8, 18, 100, 1024, 1900, 1970, 2000};
/// How many well-known bounds are tried on one side, nearest first.
constexpr std::size_t most_well_known = 3;
/// A sample is not such a bound by chance, as 255 or 65535, if it is this large.
constexpr Number least_telling = 127;

Roundness roundness_of(Number bound, bool is_high) {
  if (bound <= 1) return Roundness::zero_or_one;
  if (std::ranges::count(is_high ? std::span<const Number>(well_known_highs) : well_known_lows,
                         bound) > 0) {
    return Roundness::well_known;
  }
  if (bound % 10 == 0 || (is_high && bound % 10 == 9)) return Roundness::round;
  return bound % 5 == 0 ? Roundness::fives : Roundness::plain;
}

struct End {
  Number value;
  Bound bound;
};

/// One side's bounds, from the samples' extreme out to `limit`, which is either the last number
/// before a negative or, if `is_asked` is false, what the field allowed already.
std::vector<End> ends_between(Number seen, Number limit, bool is_high, bool is_asked) {
  std::vector<End> ends;
  if (!is_asked) ends.push_back({limit, {}});
  const auto add = [&](Number value) {
    const bool is_inside = value >= std::min(seen, limit) && value <= std::max(seen, limit);
    if (!is_inside || std::ranges::count(ends, value, &End::value) > 0) return false;
    const Touch asked = value == limit ? (value == seen ? Touch::both : Touch::negative)
                                       : (value == seen ? Touch::sample : Touch::neither);
    const Touch unasked = value == seen ? Touch::unasked_sample : Touch::unasked;
    ends.push_back({value, {roundness_of(value, is_high), is_asked ? asked : unasked}});
    return true;
  };
  add(seen);
  if (is_high && seen >= least_telling && roundness_of(seen, true) == Roundness::well_known)
    return ends;
  add(limit);
  if (!is_high) add(1);
  const std::size_t wanted = ends.size() + (is_asked ? most_well_known : 1);
  for (std::size_t i = 0; i < well_known_highs.size() && ends.size() < wanted; ++i) {
    if (is_high) add(well_known_highs[i]);
    if (!is_high && i < well_known_lows.size())
      add(well_known_lows[well_known_lows.size() - 1 - i]);
  }
  // The roundest number in between, and for an upper bound the nines just under it.
  for (Number unit = 1'000'000'000; is_asked && unit > 1; unit /= 10) {
    const Number round = (is_high ? limit + 1 : seen) / unit * unit;
    const bool has_nines = is_high && round > 0 && add(round - 1);
    if (add(round) || has_nines) break;
  }
  return ends;
}

}  // namespace

std::vector<Range> ranges_between(Range seen, Range widest, std::span<const Number> unwanted,
                                  RuleKind kind) {
  if (unwanted[0] >= seen.low && unwanted[0] <= seen.high) return {};
  Range free = widest;
  for (const Number number : unwanted) {
    if (number < seen.low) free.low = std::max(free.low, number + 1);
    if (number > seen.high) free.high = std::min(free.high, number - 1);
  }
  std::vector<Range> ranges;
  for (const End& low : ends_between(seen.low, free.low, false, free.low != widest.low)) {
    for (const End& high : ends_between(seen.high, free.high, true, free.high != widest.high)) {
      ranges.push_back({low.value, high.value, {kind, low.bound, high.bound}});
    }
  }
  return ranges;
}

std::vector<Range> length_ranges(const Column& column, Bounds widest, const Texts& unwanted,
                                 RuleKind kind) {
  std::vector<Number> lengths;
  for (const std::u32string_view text : unwanted) lengths.push_back(text.size());
  return ranges_between({column.shortest, column.longest}, {widest.min, widest.max}, lengths, kind);
}

}  // namespace inferex::model
