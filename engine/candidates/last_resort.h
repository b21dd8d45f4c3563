#pragma once

#include <vector>

#include "engine/infer.h"

namespace inferex {

/// For when the search finds nothing sound, in order of preference: a run of the samples' kinds of
/// character, that run less the negatives, and a list of the samples. Lists have a bounded length.
[[nodiscard]] std::vector<Hypothesis> last_resorts(const Request& request);

}  // namespace inferex
