// A version space whose factors are listed apart from the ways to apply them. A node has few moves
// but exponentially many edges, so a search that sees moves can refuse most edges unmade.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>

#include "engine/search/version_space.h"

namespace inferex {

/// A factor at a node. Each example takes from `shortest` to its `longest` characters.
struct Move {
  FactorId factor;
  /// An example may also take nothing, and at least one must.
  bool optional;
  Position shortest;
  /// 0 for an example that the factor does not fit. Valid only while the move is visited.
  Positions longest;
  double cost;
  double cost_per_character;

  [[nodiscard]] Position first_length() const { return optional ? 0 : shortest; }
  /// Past `longest` when there is no other length.
  [[nodiscard]] Position length_after(Position length) const {
    return length == 0 ? shortest : length + 1;
  }
  /// Whether the move has an edge that takes these lengths, each of which fits its example.
  [[nodiscard]] bool allows(Positions lengths) const;
  [[nodiscard]] double cost_of(Positions lengths) const;
};

/// Limits the moves that are copied from an example's own text, which are most of a node's.
struct Breadth {
  static constexpr Position unlimited = std::numeric_limits<Position>::max();

  Position characters = unlimited;
  /// Those with the most text left are chosen.
  Position examples = unlimited;
};

class MoveSpace {
 public:
  using Visitor = std::function<void(const Move&)>;

  virtual ~MoveSpace() = default;

  /// The examples' lengths.
  [[nodiscard]] virtual Positions goal() const = 0;

  virtual void for_each_move(Positions node, Breadth breadth, const Visitor& visit) = 0;

  [[nodiscard]] virtual Regex regex_of(FactorId factor) = 0;
};

}  // namespace inferex
