#pragma once

#include <optional>

#include "engine/english/interpret.h"
#include "engine/english/reading.h"

namespace inferex::english {

/// Keeps as much of the start and the end of a reading as the examples agree with, and infers what
/// lies between from the examples. Gives nothing if no part can be kept.
[[nodiscard]] std::optional<Reading> fill_gap(const Reading& reading, const Query& query);

}  // namespace inferex::english
