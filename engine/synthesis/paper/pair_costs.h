// Solves problems of two examples in full, to bound the cost of the whole problem.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>

#include "engine/synthesis/paper/format_space.h"
#include "engine/synthesis/search/heuristic.h"

namespace inferex::paper {

/// Nothing if the shares need over `max_cells` cells. The pairs are left out if they do not fit.
[[nodiscard]] std::optional<Heuristic> make_heuristic(const FormatSpace& space,
                                                      std::size_t max_cells,
                                                      const std::stop_token& stop = {});

}  // namespace inferex::paper
