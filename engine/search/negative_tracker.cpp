#include "engine/search/negative_tracker.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace inferex {
namespace {

constexpr char32_t terminator = 0xFFFFFFFF;  // in no set

void unite(std::vector<std::uint32_t>& into, const std::vector<std::uint32_t>& more) {
  const auto middle = into.insert(into.end(), more.begin(), more.end());
  std::inplace_merge(into.begin(), middle, into.end());
  into.erase(std::unique(into.begin(), into.end()), into.end());
}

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
  if (added) entry->second = state_of(advance(space_.regex_of(factor), *offsets_[state]));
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

NegativeTracker::Offsets NegativeTracker::advance(const Regex& regex, Offsets from) const {
  const auto step = [&](std::size_t length, auto fits) {
    std::erase_if(from, [&](std::uint32_t at) { return !fits(at); });
    for (std::uint32_t& at : from) at += length;
    return std::move(from);
  };
  switch (regex.kind()) {
    case Regex::Kind::literal:
      return step(regex.text().size(), [&](std::uint32_t at) {
        return std::u32string_view(text_).substr(at).starts_with(regex.text());
      });
    case Regex::Kind::set:
      return step(1, [&](std::uint32_t at) { return regex.members().contains(text_[at]); });
    case Regex::Kind::concat:
      for (const Regex& part : regex.children()) from = advance(part, std::move(from));
      return from;
    case Regex::Kind::either: {
      Offsets reached;
      for (const Regex& alternative : regex.children()) unite(reached, advance(alternative, from));
      return reached;
    }
    case Regex::Kind::repeat:
      return advance_repeat(regex, std::move(from));
    default:  // Of the other kinds, factors use only `empty`.
      return from;
  }
}

NegativeTracker::Offsets NegativeTracker::advance_repeat(const Regex& repeat, Offsets from) const {
  std::uint32_t turns = 0;
  for (; turns < repeat.min() && !from.empty(); ++turns) {
    from = advance(repeat.body(), std::move(from));
  }
  Offsets reached = from;
  for (; turns < repeat.max() && !from.empty(); ++turns) {
    from = advance(repeat.body(), std::move(from));
    std::erase_if(from, [&](std::uint32_t at) {
      return std::binary_search(reached.begin(), reached.end(), at);
    });
    for (const std::uint32_t at : from) {
      reached.insert(std::upper_bound(reached.begin(), reached.end(), at), at);
    }
  }
  return reached;
}

}  // namespace inferex
