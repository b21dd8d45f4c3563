// The paper's three searches over its grammar, and the choice among them.
#pragma once

#include <cstddef>

#include "engine/hypothesis.h"
#include "engine/paper/costs.h"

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

/// `synthesize_paper`, with what a benchmark needs besides.
[[nodiscard]] Solution solve(const Problem& problem, Weights weights = {});

}  // namespace inferex::paper
