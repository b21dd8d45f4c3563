#pragma once

#include <vector>

#include "engine/synthesis/full/frontier.h"
#include "engine/synthesis/search/version_space.h"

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
  /// What is left of a line from one position on.
  struct Tail {
    Atoms atoms = atom::none;
    std::uint32_t gaps = 0;
    std::uint32_t prose_chars = 0;
  };

  [[nodiscard]] Frontier frontier_at(NodeId node, const Lattice& lattice);
  [[nodiscard]] NodeId node_after(Values taken, Lattice& lattice);

  Workspace& workspace_;
  Values values_;
  unsigned depth_;
  Atoms forbidden_;
  std::vector<Position> goal_;
  std::vector<Tail> tails_;  // for each value in turn, one for each position and its end
  std::vector<Value> rest_;
  std::vector<Value> taken_;
  std::vector<Position> target_;
};

}  // namespace inferex::full
