#pragma once

#include <optional>

#include "engine/hypothesis.h"

namespace inferex::english {

/// Keeps as much of the start and the end of a regex as the examples agree with, and infers what
/// lies between from the examples. Gives nothing if no part can be kept.
[[nodiscard]] std::optional<Regex> fill_gap(const Regex& regex, const Problem& problem);

}  // namespace inferex::english
