#pragma once

#include <map>
#include <ostream>
#include <string>

#include "engine/model/cost_model.h"
#include "tools/train_costs/task.h"

namespace inferex::train_costs {

/// Accuracy by suite, and by stated probability.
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
  struct Band {
    int tasks = 0;
    double stated = 0;
    int right = 0;
  };
  std::map<std::string, Tally> suites_;
  /// By the first candidate's stated probability, to the nearest fifth.
  std::map<long, Band> bands_;
};

}  // namespace inferex::train_costs
