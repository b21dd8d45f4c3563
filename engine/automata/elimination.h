// From any regex to a plain one, by eliminating the states of its automaton one at a time.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/regex/regex.h"

namespace inferex::printing {

/// About how many characters the tree takes to print.
[[nodiscard]] std::size_t printed_size(const Regex& regex);

/// The same lines with no `&`, `~` or `\b`, or nothing if that would be larger than `max_size`.
/// A `\b` at either end is read as standing at that end of the line.
[[nodiscard]] std::optional<Regex> through_dfa(const Regex& regex, std::size_t max_size);

}  // namespace inferex::printing
