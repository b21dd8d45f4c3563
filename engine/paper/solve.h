// The paper's three searches over its grammar, and the choice among them.
#pragma once

#include <cstddef>

#include "engine/paper/costs.h"
#include "engine/template/hypothesis.h"

namespace inferex::paper {

/// Summed over every lattice that a search built.
struct Effort {
  std::size_t expanded = 0;
  std::size_t edges = 0;
};

struct Solution {
  Hypotheses hypotheses;
  Effort effort;
};

/// Throws LimitError when an exact search would pass its limit.
[[nodiscard]] Hypotheses search(const Problem& problem);

/// `search`, with what a benchmark needs besides.
[[nodiscard]] Solution solve(const Problem& problem, Weights weights = {});

}  // namespace inferex::paper
