// A search reads a few lines, and a selection may hold millions. So it searches on a small, varied
// core, checks the answer against every line, adds a few that fail to the core, and repeats. The
// rest of this folder chooses and checks those lines, in ways that their order cannot change.
#pragma once

#include <functional>

#include "engine/lines/evidence.h"
#include "engine/template/hypothesis.h"

namespace inferex {

using Searcher = std::function<Hypotheses(const Problem&)>;

/// `problem` gives the settings, and its lines come from the evidence. The first hypothesis fits
/// all the evidence, and the others at least the core. There are none if the budget runs out first.
[[nodiscard]] Hypotheses cover(const Searcher& search, Problem problem, Evidence& evidence);

/// Decodes the lines, and keeps `sorted` so.
void add_sorted(std::vector<std::u32string>& sorted, Lines lines);

}  // namespace inferex
