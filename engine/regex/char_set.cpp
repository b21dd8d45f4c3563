#include "engine/regex/char_set.h"

#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace inferex {
namespace {

using Range = CharSet::Range;

/// The first range that ends at or after `c`.
const Range* reaching(std::span<const Range> ranges, char32_t c) {
  const auto found = std::partition_point(ranges.begin(), ranges.end(),
                                          [c](const Range& range) { return range.last < c; });
  return found == ranges.end() ? nullptr : &*found;
}

CharSet of_categories(utf8proc_category_t first, utf8proc_category_t last) {
  // The other planes are unassigned or private.
  constexpr Range assigned[] = {{0, 0x3FFFF}, {0xE0000, 0xE0FFF}};
  std::vector<Range> ranges;
  for (const Range planes : assigned) {
    for (char32_t c = planes.first; c <= planes.last; ++c) {
      const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
      if (category < first || category > last) continue;
      if (ranges.empty() || ranges.back().last + 1 != c) ranges.push_back({c, c});
      ranges.back().last = c;
    }
  }
  return CharSet::of_ranges(std::move(ranges));
}

}  // namespace

CharSet CharSet::of(char32_t member) { return range(member, member); }

CharSet CharSet::of(std::u32string_view members) {
  std::array<std::uint64_t, 2> ascii{};
  std::vector<Range> others;
  for (const char32_t c : members) {
    if (c < 0x80) {
      ascii[c / 64] |= std::uint64_t{1} << c % 64;
    } else {
      others.push_back({c, c});
    }
  }
  CharSet set;
  for (char32_t word = 0; word < ascii.size(); ++word) {
    for (std::uint64_t rest = ascii[word]; rest != 0; rest &= rest - 1) {
      const char32_t c = 64 * word + std::countr_zero(rest);
      set.append({c, c});
    }
  }
  return others.empty() ? set : set | of_ranges(std::move(others));
}

CharSet CharSet::range(char32_t first, char32_t last) {
  CharSet set;
  if (first <= last) set.append({first, last});
  return set;
}

CharSet CharSet::of_ranges(std::vector<Range> ranges) {
  std::sort(ranges.begin(), ranges.end());
  CharSet set;
  for (const Range range : ranges) set.append(range);
  return set;
}

void CharSet::append(Range range) {
  if (count_ > 0) {
    Range& last = many_.empty() ? few_[count_ - 1] : many_.back();
    if (range.first <= last.last + 1) {
      last.last = std::max(last.last, range.last);
      return;
    }
  }
  if (count_ < few_.size()) {
    few_[count_++] = range;
    return;
  }
  if (many_.empty()) {
    many_.reserve(4 * few_.size());
    many_.assign(few_.begin(), few_.end());
  }
  many_.push_back(range);
}

bool CharSet::contains(char32_t c) const {
  const Range* range = reaching(ranges(), c);
  return range != nullptr && range->first <= c;
}

bool CharSet::includes(const CharSet& other) const {
  return std::ranges::all_of(other.ranges(), [all = ranges()](const Range& theirs) {
    const Range* ours = reaching(all, theirs.last);
    return ours != nullptr && ours->first <= theirs.first;
  });
}

bool CharSet::intersects(const CharSet& other) const {
  if (other.ranges().size() > ranges().size()) return other.intersects(*this);
  return std::ranges::any_of(other.ranges(), [all = ranges()](const Range& theirs) {
    const Range* ours = reaching(all, theirs.first);
    return ours != nullptr && ours->first <= theirs.last;
  });
}

std::size_t CharSet::size() const {
  std::size_t total = 0;
  for (const Range& range : ranges()) total += range.last - range.first + 1;
  return total;
}

CharSet CharSet::operator|(const CharSet& other) const {
  CharSet set;
  for (auto ours = ranges(), theirs = other.ranges(); !ours.empty() || !theirs.empty();) {
    auto& next = theirs.empty() || (!ours.empty() && ours[0] < theirs[0]) ? ours : theirs;
    set.append(next[0]);
    next = next.subspan(1);
  }
  return set;
}

CharSet CharSet::operator&(const CharSet& other) const {
  CharSet set;
  for (auto ours = ranges(), theirs = other.ranges(); !ours.empty() && !theirs.empty();) {
    const Range common{std::max(ours[0].first, theirs[0].first),
                       std::min(ours[0].last, theirs[0].last)};
    if (common.first <= common.last) set.append(common);
    auto& ended = ours[0].last < theirs[0].last ? ours : theirs;
    ended = ended.subspan(1);
  }
  return set;
}

CharSet CharSet::operator-(const CharSet& other) const { return *this & ~other; }

CharSet CharSet::operator~() const {
  CharSet set;
  char32_t next = 0;
  for (const Range& range : ranges()) {
    if (range.first > next) set.append({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= last_code_point) set.append({next, last_code_point});
  return set;
}

bool CharSet::operator==(const CharSet& other) const {
  return std::ranges::equal(ranges(), other.ranges());
}

std::strong_ordering CharSet::operator<=>(const CharSet& other) const {
  const auto ours = ranges();
  const auto theirs = other.ranges();
  return std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(),
                                                theirs.end());
}

namespace chars {

const CharSet& digit() {
  static const CharSet set = CharSet::range('0', '9');
  return set;
}

const CharSet& lower() {
  static const CharSet set = CharSet::range('a', 'z');
  return set;
}

const CharSet& upper() {
  static const CharSet set = CharSet::range('A', 'Z');
  return set;
}

const CharSet& letter() {
  static const CharSet set = lower() | upper();
  return set;
}

const CharSet& word() {
  static const CharSet set = letter() | digit() | CharSet::of('_');
  return set;
}

const CharSet& space() {
  static const CharSet set = CharSet::of(U" \t\n\v\f\r");
  return set;
}

const CharSet& ascii() {
  static const CharSet set = CharSet::range(0, 0x7F);
  return set;
}

const CharSet& astral() {
  static const CharSet set = CharSet::range(0x10000, CharSet::last_code_point);
  return set;
}

const CharSet& dot() {
  static const CharSet set = ~CharSet::of('\n');
  return set;
}

const CharSet& unicode_letter() {
  static const CharSet set = of_categories(UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
  return set;
}

const CharSet& unicode_mark() {
  static const CharSet set = of_categories(UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
  return set;
}

const CharSet& unicode_digit() {
  static const CharSet set = of_categories(UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_ND);
  return set;
}

const CharSet& unicode_number() {
  static const CharSet set = of_categories(UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO);
  return set;
}

}  // namespace chars
}  // namespace inferex
