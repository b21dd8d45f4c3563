// The forward half of an alignment: where a line can be with no fault.
#include <algorithm>

#include "engine/repair/alignment.h"

namespace inferex::repair {
namespace {

/// Says whether that added any.
bool unite(std::span<std::uint8_t> places, std::span<const std::uint8_t> others) {
  bool has_grown = false;
  for (std::size_t at = 0; at < places.size(); ++at) {
    has_grown = has_grown || others[at] > places[at];
    places[at] |= others[at];
  }
  return has_grown;
}

std::vector<std::size_t> listed(std::span<const std::uint8_t> places) {
  std::vector<std::size_t> list;
  for (std::size_t at = 0; at < places.size(); ++at) {
    if (places[at] != 0) list.push_back(at);
  }
  return list;
}

}  // namespace

void Alignment::find_starts() {
  if (!starts_.empty()) return;
  starts_.assign(rests_.size(), 0);
  Places before(width_, fit_ == Fit::anywhere ? 1 : 0);
  before[0] = 1;
  forward(outline_.branches, before, true);
}

std::vector<std::size_t> Alignment::starts(const Row& row, std::size_t index) const {
  return listed(std::span(starts_).subspan((row.first_gap + index) * width_, width_));
}

std::vector<std::size_t> Alignment::ends(const Item& group, std::span<const std::size_t> from) {
  Places before(width_);
  for (const std::size_t at : from) before[at] = 1;
  return listed(forward(group.branches, before, false));
}

std::vector<std::size_t> Alignment::ends(const Site& site, std::size_t from) {
  Places places(width_);
  places[from] = 1;
  for (const Item& item : site.items()) places = forward(item, places, false);
  return listed(places);
}

Alignment::Places Alignment::forward(std::span<const std::size_t> branches, const Places& before,
                                     bool records) {
  Places all(width_);
  for (const std::size_t branch : branches) {
    const Row& row = outline_.rows[branch];
    Places places = before;
    for (std::size_t gap = 0; std::ranges::find(places, 1) != places.end(); ++gap) {
      if (records)
        unite(std::span(starts_).subspan((row.first_gap + gap) * width_, width_), places);
      if (gap == row.items.size()) {
        unite(all, places);
        break;
      }
      places = forward(row.items[gap], places, records);
    }
  }
  return all;
}

Alignment::Places Alignment::forward(const Item& item, const Places& before, bool records) {
  budget_.spend(width_ + overhead);
  const auto [least, most] = item.counts;
  Places after(width_);
  if (item.shape == Shape::group || item.shape == Shape::reference) {
    Places turn = before;
    for (std::size_t turns = 0;; ++turns) {
      if ((turns >= least && !unite(after, turn)) || turns == most) return after;
      turn = forward(item.branches, turn, records && item.shape == Shape::group);
      if (turns > line_.size() && turns < least) turns = least - 1;
    }
  }
  const bool looks_ahead = item.shape == Shape::ahead || item.shape == Shape::not_ahead;
  if (looks_ahead && records) forward(item.branches, before, true);
  std::size_t run_end = 0;
  std::size_t marked = 0;
  for (std::size_t at = 0; at < width_; ++at) {
    if (before[at] == 0) continue;
    if (item.shape == Shape::characters || item.shape == Shape::opaque) {
      const bool is_opaque = item.shape == Shape::opaque;
      run_end = is_opaque ? line_.size() : std::max(run_end, at);
      while (run_end < line_.size() && item.atom->members.contains(line_[run_end])) ++run_end;
      const std::size_t last = is_opaque ? run_end : std::min(run_end, at + most);
      for (std::size_t end = std::max(marked, at + (is_opaque ? 0 : least)); end <= last;
           marked = ++end)
        after[end] = 1;
    } else if (least == 0 || item.shape == Shape::silent) {
      after[at] = 1;
    } else {
      const bool passes = looks_ahead
                              ? (lookahead(item, false)[at] == 0) == (item.shape == Shape::ahead)
                              : holds(*item.atom, at);
      after[at] = passes ? 1 : 0;
    }
  }
  return after;
}

}  // namespace inferex::repair
