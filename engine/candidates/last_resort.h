#pragma once

#include <vector>

#include "engine/candidates/evidence.h"
#include "engine/infer.h"

namespace inferex {

/// For when the search finds nothing sound, in order of preference: the regex that the samples
/// alone would get, less the negatives; the same with a loose run of characters; a list of the
/// samples. The lists have a bounded length.
[[nodiscard]] std::vector<Hypothesis> last_resorts(const Request& request,
                                                   const Evidence& evidence);

}  // namespace inferex
