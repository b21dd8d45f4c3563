// The ways to start or end a pattern: plainly, at an anchor, at a word's edge, or with a
// lookaround.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/rewrite/lattice.h"

namespace inferex::rewriting {

void add_ends(const Alignment& alignment, Vocabulary& vocabulary, std::size_t at, bool is_start,
              std::vector<Edge>& edges);

}  // namespace inferex::rewriting
