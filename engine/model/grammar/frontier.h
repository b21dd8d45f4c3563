#pragma once

#include <vector>

#include "engine/model/grammar/workspace.h"

namespace inferex::model {

/// A node of the version space, as the grammar sees it.
struct Frontier {
  Workspace& workspace;
  /// What is left of each line.
  Values rest;
  Setting setting;
  /// The lines have all just passed the same separator, or all stand at the end of a token.
  bool in_step = false;
  Atoms first_atoms = atom::none;
  Atoms in_every_rest = atom::all;
  /// The length of the text with which all lines go on, up to a cap.
  Position shared = 0;

  /// The column that takes this much of each line.
  [[nodiscard]] const Column& column(Positions lengths) const;
};

/// Describes the nodes of one version space without rescanning what is left of its lines.
class FrontierReader {
 public:
  FrontierReader(Workspace& workspace, Values values, unsigned depth, Atoms forbidden);

  /// Valid until the next call.
  [[nodiscard]] Frontier at(Positions positions);

 private:
  /// What is left of a line from one position on.
  struct Tail {
    Atoms atoms = atom::none;
    std::uint32_t gaps = 0;
    std::uint32_t prose_chars = 0;
  };

  [[nodiscard]] Alignment alignment_at(Positions positions) const;
  [[nodiscard]] const Tail& tail(std::size_t line, Position at) const {
    return tails_[first_tails_[line] + at];
  }

  Workspace& workspace_;
  Values values_;
  unsigned depth_;
  Atoms forbidden_;
  std::vector<Tail> tails_;
  std::vector<std::size_t> first_tails_;
  std::vector<Value> rest_;
};

}  // namespace inferex::model
