#pragma once

#include <vector>

#include "engine/english/ccg/chart.h"
#include "engine/english/meaning/denote.h"

namespace inferex::english {

/// One thing that a description may mean.
struct Reading {
  TermId term = Terms::none;
  Regex regex;
  /// In nats, up to a constant.
  double cost = 0;
  /// The parse that it comes from, perhaps after repairs.
  const Derivation* parse = nullptr;
};

/// The parses that have a regex, best first. Those with the same tree share one reading.
[[nodiscard]] std::vector<Reading> readings_of(const Chart& chart, Denoter& denoter);

void sort_by_cost(std::vector<Reading>& readings);

}  // namespace inferex::english
