#include "engine/search/intersection.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/text/errors.h"

namespace inferex {
namespace {

/// In step, a run is also cut this many characters from its start or its end, or fewer.
constexpr Position deepest_cut = 3;

/// A lattice this large gets all the room it may need: to move it later would hold up a cancel.
constexpr std::size_t many_edges = 60'000;

double combinations(const Move& move) {
  double count = 1;
  for (const Position longest : move.longest) {
    if (longest > 0) count *= longest - move.shortest + (move.optional ? 2 : 1);
  }
  return count;
}

}  // namespace

Intersection::Intersection(MoveSpace& moves, IntersectionOptions options)
    : moves_(moves),
      options_(std::move(options)),
      complete_(moves.goal().size() <= options_.breadth.examples &&
                *std::max_element(moves.goal().begin(), moves.goal().end()) <=
                    options_.breadth.characters),
      lengths_(moves.goal().size()),
      target_(moves.goal().size()) {}

void Intersection::expand(NodeId from, Lattice& lattice) {
  from_ = from;
  origin_.assign(lattice.positions(from).begin(), lattice.positions(from).end());
  moves_.for_each_move(origin_, options_.breadth, [&](const Move& move) {
    if (combinations(move) <= options_.fan_out) {
      add_all(move, lattice);
    } else {
      complete_ = false;
      add_in_step(move, lattice);
    }
  });
}

double Intersection::estimate(Positions node) const {
  return options_.guide != nullptr ? options_.guide->to_go(node) : 0;
}

/// Counts through the lengths like an odometer.
void Intersection::add_all(const Move& move, Lattice& lattice) {
  std::fill(lengths_.begin(), lengths_.end(), move.first_length());
  for (std::size_t wheel = 0; wheel < lengths_.size() && !is_full(lattice);) {
    add(move, lattice);
    for (wheel = 0; wheel < lengths_.size(); ++wheel) {
      lengths_[wheel] = move.length_after(lengths_[wheel]);
      if (lengths_[wheel] <= move.longest[wheel]) break;
      lengths_[wheel] = move.first_length();
    }
  }
}

void Intersection::add_in_step(const Move& move, Lattice& lattice) {
  const auto add_with = [&](auto length_for) {
    for (std::size_t example = 0; example < lengths_.size(); ++example) {
      const Position length = std::min(length_for(example), move.longest[example]);
      lengths_[example] = length < move.shortest ? 0 : length;
    }
    add(move, lattice);
  };
  const Position longest = *std::max_element(move.longest.begin(), move.longest.end());
  add_with([&](std::size_t) { return longest; });
  for (Position cut = 1; cut <= deepest_cut && move.shortest + cut <= longest; ++cut) {
    add_with([&](std::size_t i) { return move.longest[i] - std::min(cut, move.longest[i]); });
    add_with([&](std::size_t) { return cut; });
  }
  if (!move.optional) return;

  // The examples that have more text left than the others catch up.
  const auto left = [&](std::size_t example) { return goal()[example] - origin_[example]; };
  Position least_left = left(0);
  for (std::size_t i = 1; i < origin_.size(); ++i) least_left = std::min(least_left, left(i));
  add_with([&](std::size_t example) { return left(example) - least_left; });
}

void Intersection::add(const Move& move, Lattice& lattice) {
  if (!move.allows(lengths_) || is_full(lattice)) return;
  throw_if_cancelled(options_.stop);
  if (lattice.edge_count() == many_edges) lattice.reserve(options_.max_edges);
  std::transform(origin_.begin(), origin_.end(), lengths_.begin(), target_.begin(), std::plus<>());
  lattice.add_edge(from_, {lattice.node_at(target_), move.factor, move.cost_of(lengths_)});
}

}  // namespace inferex
