// The atoms that may stand for each stretch of an edited line, and their costs.
#pragma once

#include <vector>

#include "engine/rewrite/lattice.h"

namespace inferex::rewriting {

/// No edge crosses the border of a segment.
[[nodiscard]] std::vector<Edge> edges_of(const Plan& plan, Vocabulary& vocabulary);

}  // namespace inferex::rewriting
