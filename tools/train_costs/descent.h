#pragma once

#include <span>

#include "tools/train_costs/graph.h"
#include "tools/train_costs/parameters.h"

namespace inferex::train_costs {

struct Schedule {
  int epochs = 20;
  float rate = 0.004F;
  /// How fast the vectors shrink towards zero, as a share of the rate.
  float decay = 0.12F;
  /// The share of traits that each step does not see.
  float dropout = 0.12F;
  /// Some tasks cannot be solved from what they show. Below this chance of a good answer, a task's
  /// pull fades.
  float hopeless = 0.002F;
};

/// Adam with weight decay, from `start`. Returns a running mean of the steps, which is steadier.
[[nodiscard]] Parameters descend(const Parameters& start, std::vector<const Exercise*> exercises,
                                 const Schedule& schedule, Random& random);

}  // namespace inferex::train_costs
