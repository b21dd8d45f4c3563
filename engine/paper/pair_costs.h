// Solves problems of two examples in full, to bound the cost of the whole problem.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>

#include "engine/paper/format_space.h"
#include "engine/search/heuristic.h"

namespace inferex::paper {

enum class Use {
  /// Never overestimates.
  bound,
  /// Each pair pays in full for the text of its optional literals. That can overestimate, but it
  /// shows a beam the true price of letting the examples fall out of step.
  guide,
};

/// Has as many bounds as fit in `max_cells` cells, or is nothing if not even the first does.
[[nodiscard]] std::optional<Heuristic> make_heuristic(const FormatSpace& space, Use use,
                                                      std::size_t max_cells,
                                                      const std::stop_token& stop = {});

}  // namespace inferex::paper
