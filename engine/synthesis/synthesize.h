// Regexes from examples: two grammars over the same searches.
#pragma once

#include "engine/hypothesis.h"

namespace inferex {

[[nodiscard]] Hypotheses synthesize_full(const Problem& problem);

/// Throws LimitError when an exact search would pass its limit.
[[nodiscard]] Hypotheses synthesize_paper(const Problem& problem);

}  // namespace inferex
