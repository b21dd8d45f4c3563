#pragma once

#include <vector>

#include "engine/model/columns/value.h"

namespace inferex::model {

/// Clustering is cubic in the values.
inline constexpr std::size_t most_clustered = 48;

struct Partition {
  /// Largest first.
  std::vector<std::vector<Value>> groups;
  /// How much more alike values are within a group than across groups, from 0 to 1.
  float contrast = 0;
  /// How alike the two closest groups are, from 0 to 1.
  float likeness = 0;
};

/// The contrast and likeness of two or more groups.
[[nodiscard]] Partition measure(std::span<const std::vector<Value>> groups);

/// The splits of the values into two and into three formats that have some contrast.
[[nodiscard]] std::vector<Partition> split_by_format(Values values);

}  // namespace inferex::model
