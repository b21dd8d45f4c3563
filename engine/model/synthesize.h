#pragma once

#include "engine/model/cost_model.h"
#include "engine/template/hypothesis.h"

namespace inferex::full {

/// `model::search` with other weights than the fitted ones.
[[nodiscard]] Hypotheses synthesize(const Problem& problem, const Weights& weights);

}  // namespace inferex::full
