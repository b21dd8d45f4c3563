#pragma once

#include <vector>

#include "engine/model/frontier_reader.h"
#include "engine/search/version_space.h"

namespace inferex::full {

/// The full grammar's version space over some values: whole examples, or the parts of them that a
/// group or a list item takes.
class FullSpace final : public VersionSpace {
 public:
  FullSpace(Workspace& workspace, Values values, unsigned depth = 0, Atoms forbidden = atom::none);

  [[nodiscard]] Positions goal() const override { return goal_; }
  void expand(NodeId from, Lattice& lattice) override;
  [[nodiscard]] double estimate(Positions node) const override;
  [[nodiscard]] Regex regex_of(FactorId factor) override { return workspace_.regex_of(factor); }

 private:
  Workspace& workspace_;
  FrontierReader frontiers_;
  std::vector<Position> goal_;
  // Scratch space for each expansion.
  std::vector<Value> taken_;
  std::vector<Position> target_;
};

}  // namespace inferex::full
