#pragma once

#include <vector>

#include "engine/candidates/evidence.h"
#include "engine/infer/infer.h"

namespace inferex {

/// For when the search finds nothing sound and safe, in order of preference: the regex that the
/// samples alone would get, one sample stretched over the others, and a loose run of characters,
/// each less a list of the negatives that it matches; then a list of the samples.
[[nodiscard]] std::vector<Hypothesis> last_resorts(const Request& request,
                                                   const Evidence& evidence);

}  // namespace inferex
