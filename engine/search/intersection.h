// The n-way intersection: turns a MoveSpace's moves into the edges that `beam_search` walks.
#pragma once

#include <cstddef>
#include <limits>
#include <stop_token>
#include <vector>

#include "engine/search/heuristic.h"
#include "engine/search/lattice.h"
#include "engine/search/move_space.h"

namespace inferex {

struct IntersectionOptions {
  /// A move with more edges than this gets only a few, which keep the examples in step.
  double fan_out = std::numeric_limits<double>::infinity();
  Breadth breadth;
  /// One node can have any number of edges, so the limit is kept here too.
  std::size_t max_edges = 1'000'000;
  /// Without one, a beam ranks nodes by their cost so far.
  const Heuristic* guide = nullptr;
  std::stop_token stop;
};

class Intersection final : public VersionSpace {
 public:
  Intersection(MoveSpace& moves, IntersectionOptions options);

  [[nodiscard]] Positions goal() const override { return moves_.goal(); }
  void expand(NodeId from, Lattice& lattice) override;
  [[nodiscard]] double estimate(Positions node) const override;
  [[nodiscard]] Regex regex_of(FactorId factor) override { return moves_.regex_of(factor); }

  /// Whether every node that was expanded got all its edges, up to `max_edges`.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  [[nodiscard]] bool is_full(const Lattice& lattice) const {
    return lattice.edge_count() >= options_.max_edges;
  }
  void add_all(const Move& move, Lattice& lattice);
  void add_in_step(const Move& move, Lattice& lattice);
  void add(const Move& move, Lattice& lattice);

  MoveSpace& moves_;
  IntersectionOptions options_;
  bool complete_;
  NodeId from_ = 0;
  std::vector<Position> origin_;
  std::vector<Position> lengths_;
  std::vector<Position> target_;
};

}  // namespace inferex
