// A lower bound on the cost to the goal, from problems of two examples that were solved in full.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/search/version_space.h"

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

/// Tables whose costs may be added: no example is in two, and they share each factor's simplicity.
using Shares = std::vector<PairTable>;

struct Heuristic {
  /// Each is a lower bound, so the largest counts. The first has every example.
  std::vector<Shares> bounds;

  [[nodiscard]] double to_go(Positions node) const {
    double largest = 0;
    for (const Shares& shares : bounds) {
      double sum = 0;
      for (const PairTable& share : shares) sum += share.at(node);
      largest = std::max(largest, sum);
    }
    return largest;
  }
};

}  // namespace inferex
