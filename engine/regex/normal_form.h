#pragma once

#include "engine/regex/regex.h"

namespace inferex {

/// The same language as a person would type it: `\d\d*` becomes `\d+`, and adjacent repeats that
/// overlap are rewritten so that the next character decides, wherever the language allows.
[[nodiscard]] Regex normal_form(const Regex& regex);

}  // namespace inferex
