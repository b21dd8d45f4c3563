#pragma once

#include <vector>

#include "engine/model/full_space.h"
#include "engine/search/beam.h"

namespace inferex::full {

/// One exploration of a problem's version space, and the paths through it.
class FullSearch {
 public:
  /// Throws LimitError when the problem asks for an exact search that would pass its limit.
  explicit FullSearch(Workspace& workspace);

  /// Unless the options name others, no path matches one of the problem's negatives.
  [[nodiscard]] std::vector<Path> best(PathOptions options);

  /// The best few paths, with the one to answer with first.
  [[nodiscard]] std::vector<Path> leaders();

  /// For each factor of the path, the edges that take the same text, its own included.
  [[nodiscard]] std::vector<std::vector<FactorId>> rivals(const Path& path) const;

  [[nodiscard]] bool exhaustive() const { return !found_.pruned; }

 private:
  /// Whether the negatives rule out every cheap path.
  [[nodiscard]] bool negatives_bite();
  Workspace& workspace_;
  FullSpace space_;
  Exploration found_;
};

}  // namespace inferex::full
