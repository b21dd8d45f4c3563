#pragma once

#include "engine/hypothesis.h"
#include "engine/model/cost_model.h"

namespace inferex::full {

/// `synthesize_full` with other weights than the fitted ones.
[[nodiscard]] Hypotheses synthesize(const Problem& problem, const Weights& weights);

}  // namespace inferex::full
