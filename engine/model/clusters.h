#pragma once

#include <vector>

#include "engine/model/value.h"

namespace inferex::full {

struct Partition {
  /// Largest first.
  std::vector<std::vector<Value>> groups;
  /// How much more alike values are within a group than across groups, from 0 to 1.
  float contrast = 0;
  /// How alike the two closest groups are, from 0 to 1.
  float likeness = 0;
};

/// The splits of the values into two and into three formats that have some contrast.
[[nodiscard]] std::vector<Partition> split_by_format(Values values);

}  // namespace inferex::full
