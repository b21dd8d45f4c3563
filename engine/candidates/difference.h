#pragma once

#include <string>

#include "engine/candidates/comparison.h"
#include "engine/dialects/dialect.h"
#include "engine/template/hypothesis.h"

namespace inferex {

/// A few words on how an alternative differs from the first candidate, from a diff of their parts:
/// "stricter: exactly 4 digits instead of any number".
[[nodiscard]] std::string difference(const Hypothesis& alternative, const Hypothesis& first,
                                     const Comparison& comparison, Dialect dialect);

}  // namespace inferex
