// How long a backtracking engine, such as those of Python and JavaScript, can take on a regex.
// On a line that fails, it tries every way to share the text among the repeats.
#pragma once

#include "engine/regex/regex.h"

namespace inferex {

/// Whether a backtracking engine can take exponential time on it.
[[nodiscard]] bool backtracks_exponentially(const Regex& regex);

/// Whether it is a repeat that can take some text in two ways, given enough turns.
[[nodiscard]] bool has_ambiguous_turns(const Regex& regex);

/// An estimate of the ways to try on the worst line of 1,000 characters: 1 for linear time, 1,000
/// for quadratic, a million for cubic.
[[nodiscard]] double ways_to_backtrack(const Regex& regex);

/// More ways than this are steep: a line of a few thousand characters takes seconds.
inline constexpr double steep_ways = 1e5;

/// The same language, rewritten where it backtracks steeply and a short way round is found.
/// `may_add_conditions` lets the result hold a new `&`.
[[nodiscard]] Regex with_safe_loops(const Regex& regex, bool may_add_conditions = true);

}  // namespace inferex
