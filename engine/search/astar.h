// GVSE-A*. It keeps every edge that can lie on a path within a bound, so the lattice it leaves has
// the runners-up as well as the best path.
#pragma once

#include <cstddef>
#include <limits>
#include <stop_token>

#include "engine/search/beam.h"
#include "engine/search/heuristic.h"
#include "engine/search/move_space.h"

namespace inferex {

/// Costs this close are equal: they differ only by the order in which they were added up.
inline constexpr double cost_tolerance = 1e-7;

struct AStarOptions {
  /// Only the paths that cost at most this are wanted...
  double bound = std::numeric_limits<double>::infinity();
  /// ...and at most this much more than the best.
  double slack = 0;
  /// A step is about one look at a table of the heuristic.
  std::size_t max_steps = std::numeric_limits<std::size_t>::max();
  std::stop_token stop;
};

struct AStarExploration {
  Exploration found;
  /// Unless the search ran out of budget, the lattice has every path that costs at most this.
  double bound;
  std::size_t steps = 0;
};

/// The heuristic must be consistent: along an edge, it drops by no more than the edge's cost.
[[nodiscard]] AStarExploration astar_search(MoveSpace& space, const Heuristic& heuristic,
                                            const AStarOptions& options);

}  // namespace inferex
