#include "engine/search/negative_tracker.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace inferex {
namespace {

constexpr char32_t terminator = 0xFFFFFFFF;  // in no set

}  // namespace

NegativeTracker::NegativeTracker(std::span<const std::u32string> negatives, VersionSpace& space)
    : space_(space) {
  if (negatives.empty()) return;
  Offsets starts;
  for (const std::u32string& negative : negatives) {
    starts.push_back(static_cast<std::uint32_t>(text_.size()));
    text_.append(negative).push_back(terminator);
  }
  state_of({});
  start_ = state_of(std::move(starts));
}

NegativeTracker::State NegativeTracker::after(State state, FactorId factor) {
  if (state == clear) return clear;
  const auto [entry, added] = transitions_.try_emplace(std::uint64_t{state} << 32U | factor);
  if (added) entry->second = state_of(advance(space_.regex_of(factor), text_, *offsets_[state]));
  return entry->second;
}

bool NegativeTracker::matches_a_negative(State state) const {
  return state != clear && std::any_of(offsets_[state]->begin(), offsets_[state]->end(),
                                       [&](std::uint32_t at) { return text_[at] == terminator; });
}

NegativeTracker::State NegativeTracker::state_of(Offsets offsets) {
  const auto [entry, added] = states_.try_emplace(std::move(offsets), offsets_.size());
  if (added) offsets_.push_back(&entry->first);
  return entry->second;
}

}  // namespace inferex
