// The default grammar, with fitted costs.
#pragma once

#include "engine/template/hypothesis.h"

namespace inferex::model {

[[nodiscard]] Hypotheses search(const Problem& problem);

}  // namespace inferex::model
