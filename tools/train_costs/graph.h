// What one search of a lesson leaves for fitting: the features of its factors, and two graphs over
// them. The loss is minus the log of the good graph's share of the whole graph's probability.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/features/weights.h"
#include "tools/train_costs/lesson.h"

namespace inferex::train_costs {

inline constexpr std::uint32_t nothing = ~std::uint32_t{0};

/// Its paths lead from node 0 to node 1. An edge comes after all that lead to its start.
struct Graph {
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t factor;
    float fault;
  };

  std::uint32_t node_count = 2;
  std::vector<Edge> edges;
};

struct Exercise {
  /// A label on a column. Many factors share one.
  struct Score {
    std::uint32_t column;
    model::FeatureId label;
  };
  struct Share {
    std::uint32_t score;
    float amount;
  };
  /// It comes after the factors that it holds.
  struct Factor {
    std::uint32_t first_share;
    std::uint32_t end_share;
    std::uint32_t format;
    std::vector<std::uint32_t> inner;
  };

  const Lesson* lesson;
  float weight;
  std::vector<std::vector<model::Term>> columns;
  std::vector<Score> scores;
  std::vector<Share> shares;
  std::vector<Factor> factors;
  Graph all;
  Graph good;
};

/// One exercise for the samples alone, and one more if negatives steer.
[[nodiscard]] std::vector<Exercise> explore(const Lesson& lesson, const model::Model& model,
                                            float slack, Random& random);

}  // namespace inferex::train_costs
