#pragma once

#include "engine/regex/regex.h"

namespace inferex {

/// The same language as a person would type it: `\d\d*` becomes `\d+`, and adjacent repeats that
/// overlap are rewritten so that the next character decides, wherever the language allows.
[[nodiscard]] Regex normal_form(const Regex& regex);

/// Whether a backtracking engine can take exponential time on it.
[[nodiscard]] bool backtracks_exponentially(const Regex& regex);

/// The same language, with each loop that backtracks exponentially replaced by one that does not,
/// where a short one is found. The result is harder to read.
[[nodiscard]] Regex with_safe_loops(const Regex& regex);

}  // namespace inferex
