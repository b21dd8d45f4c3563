#include "engine/regex/char_set.h"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

namespace inferex {
namespace {

using Range = CharSet::Range;

/// Joins sorted ranges that touch.
void coalesce(std::vector<Range>& ranges) {
  std::size_t kept = 0;
  for (const Range range : ranges) {
    if (kept > 0 && range.first <= ranges[kept - 1].last + 1) {
      ranges[kept - 1].last = std::max(ranges[kept - 1].last, range.last);
    } else {
      ranges[kept++] = range;
    }
  }
  ranges.resize(kept);
}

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
  std::vector<Range> ranges;
  ranges.reserve(members.size());
  for (const char32_t c : members) ranges.push_back({c, c});
  return of_ranges(std::move(ranges));
}

CharSet CharSet::range(char32_t first, char32_t last) {
  CharSet set;
  if (first <= last) set.ranges_.push_back({first, last});
  return set;
}

CharSet CharSet::of_ranges(std::vector<Range> ranges) {
  std::sort(ranges.begin(), ranges.end());
  coalesce(ranges);
  CharSet set;
  set.ranges_ = std::move(ranges);
  return set;
}

bool CharSet::contains(char32_t c) const {
  const Range* range = reaching(ranges_, c);
  return range != nullptr && range->first <= c;
}

bool CharSet::includes(const CharSet& other) const {
  return std::all_of(other.ranges_.begin(), other.ranges_.end(), [this](const Range& theirs) {
    const Range* ours = reaching(ranges_, theirs.last);
    return ours != nullptr && ours->first <= theirs.first;
  });
}

bool CharSet::intersects(const CharSet& other) const {
  if (other.ranges_.size() > ranges_.size()) return other.intersects(*this);
  return std::any_of(other.ranges_.begin(), other.ranges_.end(), [this](const Range& theirs) {
    const Range* ours = reaching(ranges_, theirs.first);
    return ours != nullptr && ours->first <= theirs.last;
  });
}

std::size_t CharSet::size() const {
  std::size_t total = 0;
  for (const Range& range : ranges_) total += range.last - range.first + 1;
  return total;
}

CharSet CharSet::operator|(const CharSet& other) const {
  CharSet set;
  set.ranges_.resize(ranges_.size() + other.ranges_.size());
  std::merge(ranges_.begin(), ranges_.end(), other.ranges_.begin(), other.ranges_.end(),
             set.ranges_.begin());
  coalesce(set.ranges_);
  return set;
}

CharSet CharSet::operator&(const CharSet& other) const {
  CharSet set;
  auto ours = ranges_.begin();
  auto theirs = other.ranges_.begin();
  while (ours != ranges_.end() && theirs != other.ranges_.end()) {
    const Range common{std::max(ours->first, theirs->first), std::min(ours->last, theirs->last)};
    if (common.first <= common.last) set.ranges_.push_back(common);
    ++(ours->last < theirs->last ? ours : theirs);
  }
  return set;
}

CharSet CharSet::operator-(const CharSet& other) const { return *this & ~other; }

CharSet CharSet::operator~() const {
  CharSet set;
  set.ranges_.reserve(ranges_.size() + 1);
  char32_t next = 0;
  for (const Range& range : ranges_) {
    if (range.first > next) set.ranges_.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= last_code_point) set.ranges_.push_back({next, last_code_point});
  return set;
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
