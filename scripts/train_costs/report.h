#pragma once

#include <map>
#include <ostream>
#include <string>

#include "engine/synthesis/full/cost_model.h"
#include "scripts/train_costs/task.h"

namespace inferex::train_costs {

/// Accuracy by suite.
class Report {
 public:
  /// With `answers`, writes each task's first candidate there.
  void score(const Task& task, const full::Weights& weights, std::ostream* answers);
  void write(std::ostream& out) const;

 private:
  struct Tally {
    int tasks = 0;
    int first = 0;
    int among_five = 0;
  };
  std::map<std::string, Tally> suites_;
};

}  // namespace inferex::train_costs
