#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/search/lattice.h"

namespace inferex {

struct Path {
  std::vector<FactorId> factors;
  double cost = 0;
};

struct PathOptions {
  std::size_t count = 1;
  /// No path that is returned matches one of these.
  std::span<const std::u32string> negatives;
  /// Of the paths with the same factors, which are parses of one regex, returns only the cheapest.
  bool distinct = false;
  /// Added to a factor's cost when paths are ranked, though not to `Path::cost`.
  std::function<double(FactorId)> bias;
  /// The most partial paths to extend.
  std::size_t max_steps = 100'000;
  std::stop_token stop;
};

/// The cheapest paths from the start to the goal, cheapest first.
[[nodiscard]] std::vector<Path> best_paths(const Lattice& lattice, VersionSpace& space,
                                           const PathOptions& options);

}  // namespace inferex
