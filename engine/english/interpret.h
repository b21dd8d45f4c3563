#pragma once

#include <string_view>

#include "engine/hypothesis.h"

namespace inferex::english {

/// Ranks the readings of a description, as the prior, by the problem's examples, if it has any.
[[nodiscard]] Hypotheses interpret(std::string_view description, const Problem& problem);

}  // namespace inferex::english
