// The repairs of one draft. The search sees only a few lines; those that its answer gets wrong join
// them, and it runs again.
#pragma once

#include <memory>
#include <vector>

#include "engine/repair/judge.h"
#include "engine/repair/search.h"

namespace inferex::repair {

/// A repair that has been run on every line.
struct Verified {
  Edited edited;
  std::size_t draft = 0;
  /// On the heap, since the judge points into it.
  std::unique_ptr<Outline> outline;
  std::unique_ptr<Judge> judge;
};

/// In no order. If the draft fits the lines, it is the only one.
[[nodiscard]] std::vector<Verified> mend(const source::Source& draft, const Request& request,
                                         std::size_t steps);

}  // namespace inferex::repair
