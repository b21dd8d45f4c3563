#pragma once

#include <cstddef>

#include "engine/infer/infer.h"
#include "engine/lines/evidence.h"

namespace inferex {

/// Runs the search that the request's description and grammar call for, on the evidence's lines.
/// Each hypothesis comes back with its template.
[[nodiscard]] Hypotheses search(const Request& request, Evidence& evidence, std::size_t top);

}  // namespace inferex
