// How long a backtracking engine, such as those of Python and JavaScript, can take on a regex.
#pragma once

#include "engine/regex/regex.h"

namespace inferex {

/// Whether a backtracking engine can take exponential time on it.
[[nodiscard]] bool backtracks_exponentially(const Regex& regex);

/// The same language, with each loop that backtracks exponentially replaced by one that does not,
/// where a short one is found. The result is harder to read.
[[nodiscard]] Regex with_safe_loops(const Regex& regex);

}  // namespace inferex
