// A lower bound on the cost to the goal, from problems of two examples that were solved in full.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/synthesis/search/version_space.h"

namespace inferex {

/// The cost to the goal from each node of a two-example problem. An example may pair with itself.
struct PairTable {
  std::size_t first;
  std::size_t second;
  std::size_t columns;
  std::vector<double> costs;

  [[nodiscard]] double at(Position in_first, Position in_second) const {
    return costs[in_first * columns + in_second];
  }
  [[nodiscard]] double at(Positions node) const { return at(node[first], node[second]); }
};

struct Heuristic {
  /// Each example is in exactly one, and they share each factor's simplicity: their costs add up.
  std::vector<PairTable> shares;
  /// The paper's bound. Each pays a factor's whole simplicity, so only the largest counts.
  std::vector<PairTable> pairs;

  [[nodiscard]] double to_go(Positions node) const {
    double bound = 0;
    for (const PairTable& share : shares) bound += share.at(node);
    for (const PairTable& pair : pairs) bound = std::max(bound, pair.at(node));
    return bound;
  }
};

}  // namespace inferex
