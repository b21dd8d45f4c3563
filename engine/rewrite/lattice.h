// The ways to match a line under one alignment. A node is a place in the line, and an edge is an
// atom that takes the text between two places. A pattern is a path that crosses the edited part;
// whatever it takes on either side of that is context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rewrite/align.h"
#include "engine/rewrite/neighbours.h"

namespace inferex::rewriting {

struct Edge {
  using Kind = Substitution::Atom::Kind;

  /// An edge that starts or ends a pattern takes nothing. It has an assertion's kind, or is empty
  /// text.
  Kind kind = Kind::text;
  std::string_view text;
  /// An index into the classes.
  std::uint16_t members = 0;
  std::uint16_t count = 0;
  bool is_open = false;
  bool is_lazy = false;
  /// Its class is all characters but a few.
  bool is_wide = false;
  /// It is a class, for text that a new value replaces.
  bool overwrites = false;
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  float cost = 0;
  /// With the least cost from its end to the end of a pattern.
  float outlook = 0;
};

/// What the lattices of one search share.
class Vocabulary {
 public:
  Vocabulary(std::span<const LinePair> pairs, const Neighbours& neighbours, Abilities abilities);

  /// The class's index, which is the same each time.
  std::uint16_t index_of(SimpleClass::Base base, std::string_view listed = {},
                         bool negated = false);
  const SimpleClass& operator[](std::uint16_t index) const { return classes_[index]; }

  std::span<const LinePair> pairs;
  const Neighbours& neighbours;
  Abilities abilities;

 private:
  std::deque<SimpleClass> classes_;
};

class Lattice {
 public:
  /// Nodes that are no places in the line.
  static constexpr std::uint16_t start = 0xFFFE;
  static constexpr std::uint16_t finish = 0xFFFF;

  Lattice(const Alignment& alignment, Vocabulary& vocabulary);

  [[nodiscard]] const Alignment& alignment() const { return alignment_; }
  /// By their outlook, best first.
  [[nodiscard]] std::span<const Edge> edges_from(std::uint16_t node) const {
    return node == start ? openings_ : edges_[node];
  }
  /// What `next` costs for following `last`; nothing if it may not.
  [[nodiscard]] std::optional<float> link_cost(const Edge& last, const Edge& next) const;
  /// Nothing if engines would disagree on it, or it needs too many groups.
  [[nodiscard]] std::optional<Substitution> substitution_of(
      std::span<const Edge* const> path) const;

 private:
  [[nodiscard]] float end_cost(const Edge& end, const Edge& inner, std::size_t at) const;

  const Alignment& alignment_;
  const Vocabulary& vocabulary_;
  std::vector<Edge> openings_;
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace inferex::rewriting
