// Many lines: search on a small core, check every line, add a few that fail, and repeat.
#pragma once

#include <cstddef>

#include "engine/candidates/evidence.h"
#include "engine/infer/infer.h"

namespace inferex {

/// Runs the search that the request asks for. The first hypothesis fits all the evidence, and the
/// others at least the core. There are none when the budget of work runs out first.
[[nodiscard]] Hypotheses cover(const Request& request, Evidence& evidence, std::size_t top);

}  // namespace inferex
