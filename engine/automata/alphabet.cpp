#include "engine/automata/alphabet.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/text/unicode.h"

namespace inferex::automata {
namespace {

char32_t representative_of(CharSet::Range range) {
  constexpr char32_t familiar = U'é';
  constexpr char32_t max_tries = 64;
  if (range.first <= familiar && familiar <= range.last) return familiar;
  for (char32_t c = range.first; c <= std::min<char32_t>(range.last, range.first + max_tries);
       ++c) {
    if (is_visible(c)) return c;
  }
  return is_surrogate(range.first) ? range.last : range.first;
}

}  // namespace

AsciiAlphabet::AsciiAlphabet(AsciiMask singles, std::span<const AsciiMask> sets) {
  singles.for_each([&](char32_t c) { letter_of[c] = size++; });
  representatives = singles;
  for (AsciiMask left = ~singles; left.any(); ++size) {
    const char32_t first = left.lowest();
    AsciiMask letter = left;
    for (const AsciiMask set : sets) letter = letter & (set.contains(first) ? set : ~set);
    letter.for_each([&](char32_t c) { letter_of[c] = size; });
    representatives = representatives | AsciiMask::of(first);
    left = left & ~letter;
  }
}

WideAlphabet::WideAlphabet(std::span<const char32_t> singles, std::span<const CharSet> sets)
    : starts_{ascii_size} {
  for (const char32_t c : singles) starts_.insert(starts_.end(), {c, c + 1});
  for (const CharSet& set : sets) {
    for (const auto& range : set.ranges())
      starts_.insert(starts_.end(), {range.first, range.last + 1});
  }
  std::sort(starts_.begin(), starts_.end());
  starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
  if (starts_.back() > CharSet::last_code_point) starts_.pop_back();

  letters_.resize(starts_.size());
  std::uint32_t letter_count = 1;
  for (const CharSet& set : sets) split_by(set.ranges(), letter_count);
  for (const char32_t c : singles) letters_[interval_of(c)] = letter_count++;
  choose_representatives(letter_count);
}

void WideAlphabet::split_by(std::span<const CharSet::Range> ranges, std::uint32_t& letter_count) {
  std::unordered_map<std::uint32_t, std::uint32_t> inside;
  std::size_t index = 0;
  for (const auto& range : ranges) {
    while (starts_[index] < range.first) ++index;
    for (; index < starts_.size() && starts_[index] <= range.last; ++index) {
      const auto [entry, added] = inside.try_emplace(letters_[index], letter_count);
      if (added) ++letter_count;
      letters_[index] = entry->second;
    }
  }
}

/// Also renumbers the letters, since splitting leaves some of them empty.
void WideAlphabet::choose_representatives(std::uint32_t letter_count) {
  std::vector<std::uint32_t> renumbered(letter_count, letter_count);
  for (std::size_t index = 0; index < starts_.size(); ++index) {
    std::uint32_t& letter = renumbered[letters_[index]];
    if (letter == letter_count) {
      letter = representatives_.size();
      representatives_.push_back(representative_of(interval(index)));
    } else if (!is_visible(representatives_[letter])) {
      representatives_[letter] = representative_of(interval(index));
    }
    letters_[index] = letter;
  }
}

std::size_t WideAlphabet::interval_of(char32_t c) const {
  return std::upper_bound(starts_.begin(), starts_.end(), c) - starts_.begin() - 1;
}

CharSet::Range WideAlphabet::interval(std::size_t index) const {
  const bool is_last = index + 1 == starts_.size();
  return {starts_[index], is_last ? CharSet::last_code_point : starts_[index + 1] - 1};
}

std::size_t WideAlphabet::letter_of(char32_t c) const { return letters_[interval_of(c)]; }

CharSet WideAlphabet::members(std::size_t letter) const {
  std::vector<CharSet::Range> ranges;
  for (std::size_t index = 0; index < starts_.size(); ++index) {
    if (letters_[index] == letter) ranges.push_back(interval(index));
  }
  return CharSet::of_ranges(std::move(ranges));
}

}  // namespace inferex::automata
