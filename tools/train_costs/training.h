#pragma once

#include <string>
#include <vector>

#include "tools/train_costs/descent.h"

namespace inferex::train_costs {

struct Options {
  /// Suites are given as FILE or FILE:WEIGHT. Each of the written ones is a source of its own,
  /// and is left out whole. Of the others, each fold leaves out a part.
  std::vector<std::string> written;
  std::vector<std::string> split;
  /// Split too, with their negatives kept as tests and not shown.
  std::vector<std::string> alone;
  /// These are only scored.
  std::vector<std::string> held_out;
  std::string output;
  std::string misses;
  std::size_t folds = 3;
  std::size_t threads = 2;
  int rounds = 3;
  bool starts_from_shipped = false;
  Schedule schedule;
};

void train(const Options& options);

}  // namespace inferex::train_costs
