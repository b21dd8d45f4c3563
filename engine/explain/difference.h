#pragma once

#include <string>

#include "engine/automata/comparison.h"
#include "engine/dialects/dialect.h"
#include "engine/template/template.h"

namespace inferex {

/// A few words on how an alternative differs from the first candidate, from a diff of their parts:
/// "stricter: exactly 4 digits instead of any number".
[[nodiscard]] std::string difference(const Template& alternative, const Template& first,
                                     const Comparison& comparison, Dialect dialect);

}  // namespace inferex
