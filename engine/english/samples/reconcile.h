#pragma once

#include <vector>

#include "engine/english/interpret.h"
#include "engine/english/reading.h"

namespace inferex::english {

/// The readings, and repairs of them, that match every example and no negative, best first. A cost
/// is then that of the parse, plus the repairs', plus a share of the examples' surprise.
[[nodiscard]] std::vector<Reading> reconcile(const std::vector<Reading>& readings, Terms& terms,
                                             Denoter& denoter, const Query& query);

}  // namespace inferex::english
