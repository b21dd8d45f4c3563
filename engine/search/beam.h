// GVSE-Beam: nodes are bucketed by characters consumed, and only the best of a bucket are expanded.
#pragma once

#include <cstddef>
#include <limits>
#include <stop_token>

#include "engine/search/lattice.h"

namespace inferex {

struct BeamOptions {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  /// Nodes expanded per bucket. Unlimited, the search builds the whole version space.
  std::size_t width = unlimited;
  /// Drops a node whose estimated total is this much over that of a node further on.
  double margin = std::numeric_limits<double>::infinity();
  /// The search stops once the lattice has this many edges.
  std::size_t max_edges = unlimited;
  std::stop_token stop;
};

struct Exploration {
  Lattice lattice;
  std::size_t expanded = 0;
  bool out_of_budget = false;
  /// Some node was left unexpanded, so a better path may exist.
  bool pruned = false;
};

[[nodiscard]] Exploration beam_search(VersionSpace& space, const BeamOptions& options);

}  // namespace inferex
