#pragma once

#include <string_view>

#include "engine/template/hypothesis.h"

namespace inferex::english {

struct Model;

/// Ranks the readings of a description, as the prior, by the problem's examples, if it has any.
[[nodiscard]] Hypotheses interpret(std::string_view description, const Problem& problem);
[[nodiscard]] Hypotheses interpret(std::string_view description, const Problem& problem,
                                   const Model& model);

}  // namespace inferex::english
