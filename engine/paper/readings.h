// From the paths of a lattice to regexes that differ in meaning.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/paper/format_space.h"
#include "engine/search/lattice.h"
#include "engine/template/hypothesis.h"

namespace inferex::paper {

/// One language, as the cheapest regex for it.
struct Reading {
  Regex regex;
  std::u32string skeleton;
  double cost = 0;
  /// The posterior of all its regexes that were found, as a multiple of the cheapest one's.
  double spellings = 1;
};

using Readings = std::vector<Reading>;

/// The `count` cheapest that match no negative, cheapest first.
[[nodiscard]] Readings best_readings(const Lattice& lattice, FormatSpace& space,
                                     const Problem& problem, std::size_t count);

/// Of any path, whether or not it matches a negative. There must be one.
[[nodiscard]] double cheapest_cost(const Lattice& lattice, FormatSpace& space,
                                   const std::stop_token& stop);

/// Moves `first` to the front, or adds it there. No reading may be cheaper.
void put_first(Readings& readings, const Reading& first);

/// Probabilities are shares of the posterior among the readings given.
[[nodiscard]] std::vector<Hypothesis> to_hypotheses(const Readings& readings);

}  // namespace inferex::paper
