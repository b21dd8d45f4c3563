// Fits model/ranking.txt: which of the proposals for a description comes first, and how far to
// trust it.
#pragma once

#include <string>

#include "engine/english/ccg/chart.h"
#include "tools/train_english/suite.h"

namespace inferex::english {

/// Prints how many tasks of each suite have a right proposal, and how many have it first.
[[nodiscard]] std::string fitted_ranking(const Model& model, std::span<const Suite> suites);

}  // namespace inferex::english
