#pragma once

#include <span>

#include "scripts/train_costs/parameters.h"
#include "scripts/train_costs/task.h"

namespace inferex::train_costs {

/// Alternates between searching with the current weights and fitting them to all that was found.
[[nodiscard]] Parameters fit(std::span<Task* const> tasks, int rounds);

/// Fits the confidence in a first candidate to how often it was right.
class Calibrator {
 public:
  /// `parameters` should not have been fitted on the task.
  void observe(const Task& task, const full::Weights& weights);
  void calibrate(Parameters& parameters) const;

 private:
  struct Outcome {
    full::Scope scope;
    std::vector<full::Term> terms;
    bool right;
  };
  std::vector<Outcome> outcomes_;
};

}  // namespace inferex::train_costs
