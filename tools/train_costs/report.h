// Scores weights on tasks that they were not fitted on, and fits the stated probabilities to that.
#pragma once

#include <cstdio>
#include <ostream>
#include <span>
#include <vector>

#include "tools/train_costs/parameters.h"

namespace inferex::train_costs {

struct Outcome {
  const Lesson* lesson;
  /// Of the first right answer among five; 0 if there is none.
  std::size_t rank = 0;
  std::vector<model::Term> confidence;
  Regex first;
};

[[nodiscard]] Outcome observe(const Lesson& lesson, const model::Model& model);

/// Logistic regression of being right on the confidence terms.
void calibrate(Parameters& parameters, std::span<const Outcome> outcomes);

/// A table by suite, then by kind of task.
void write_report(std::span<const Outcome> outcomes, const Parameters& calibrated, std::FILE* out);
void write_misses(std::span<const Outcome> outcomes, std::ostream& out);

}  // namespace inferex::train_costs
