#pragma once

#include <span>

#include "engine/model/workspace.h"

namespace inferex::full {

/// The terms of the log odds that the first of the best paths is what the user meant.
[[nodiscard]] std::array<Term, 4> confidence_terms(const Workspace& workspace,
                                                   std::span<const Path> best);

[[nodiscard]] double chance_of_being_right(const Workspace& workspace, std::span<const Path> best);

}  // namespace inferex::full
