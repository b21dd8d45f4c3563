// Factors that hold other factors. What they hold is found by a smaller search of the same kind.
#pragma once

#include <span>

#include "engine/model/frontier.h"

namespace inferex::full {

/// Offers the optional groups, separated lists and alternations that describe a column.
void offer_nested(const Offers& offers);

/// The best paths for the values alone; perhaps none.
[[nodiscard]] std::span<const Path> solve_nested(Workspace& workspace, Values values,
                                                 unsigned depth, Atoms forbidden);

}  // namespace inferex::full
