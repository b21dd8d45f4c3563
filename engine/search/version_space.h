// A grammar applied to some examples. A node holds a position in each example, an edge is a factor
// that advances them, and a path from all zeros to the goal is a regex. Edges are made on demand,
// so a search pays only for the nodes it expands.
#pragma once

#include <cstdint>
#include <span>

#include "engine/regex/regex.h"

namespace inferex {

using Position = std::uint32_t;
using Positions = std::span<const Position>;
using FactorId = std::uint32_t;

class Lattice;
using NodeId = std::uint32_t;

class VersionSpace {
 public:
  virtual ~VersionSpace() = default;

  /// The examples' lengths.
  [[nodiscard]] virtual Positions goal() const = 0;

  /// Adds the edges that leave `from`. Each consumes at least one character of some example.
  virtual void expand(NodeId from, Lattice& lattice) = 0;

  /// A guess at the cost from a node to the goal, by which the beam ranks nodes.
  [[nodiscard]] virtual double estimate(Positions /*node*/) const { return 0; }

  [[nodiscard]] virtual Regex regex_of(FactorId factor) = 0;
};

}  // namespace inferex
