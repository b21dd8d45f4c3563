#pragma once

#include <vector>

#include "tools/train_english/abstraction.h"

namespace inferex::english {

struct Split {
  Template left;
  Template right;
};

/// Every way to get the entry by one application: each cut of the phrase, with each
/// part of the term as the argument. A slot stays on the side that has its placeholder.
[[nodiscard]] std::vector<Split> splits_of(const Template& entry, Terms& terms);

}  // namespace inferex::english
