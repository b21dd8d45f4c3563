#pragma once

#include <span>

#include "tools/train_costs/parameters.h"
#include "tools/train_costs/task.h"

namespace inferex::train_costs {

/// Alternates between searching with the current weights and fitting them to all that was found.
[[nodiscard]] Parameters fit(std::span<Task* const> tasks, int rounds);

/// Whether the first candidate was right on a task that the weights were not fitted on.
struct Outcome {
  std::size_t fold;
  full::Scope scope;
  std::vector<full::Term> confidence;
  bool right = false;
};

[[nodiscard]] Outcome observe(const Task& task, const full::Weights& weights, std::size_t fold);

/// Fits the stated probability to the outcomes outside one fold.
void calibrate(Parameters& parameters, std::span<const Outcome> outcomes, std::size_t without_fold);

}  // namespace inferex::train_costs
