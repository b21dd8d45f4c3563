// Readings that need no search, for when the search found no stricter or no looser one.
#pragma once

#include <vector>

#include "engine/candidates/comparison.h"
#include "engine/infer/infer.h"

namespace inferex {

/// In order of preference, and not yet verified. Stricter: a list of the samples, if it is short.
/// Looser: `first` with its counts opened, then any text.
[[nodiscard]] std::vector<Hypothesis> plain_readings(Relation relation, const Hypothesis& first,
                                                     const Request& request);

}  // namespace inferex
