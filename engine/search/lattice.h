#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/search/version_space.h"

namespace inferex {

/// The part of a version space that a search has explored.
class Lattice {
 public:
  struct Edge {
    NodeId to;
    FactorId factor;
    double cost;
  };
  static constexpr NodeId start = 0;

  explicit Lattice(Positions goal);

  /// Finds the node, or adds it.
  NodeId node_at(Positions positions);
  /// A node's edges must be added in one run, with no other node's in between.
  void add_edge(NodeId from, const Edge& edge);
  void reserve(std::size_t edges) { edges_.reserve(edges); }

  [[nodiscard]] NodeId goal() const { return goal_; }
  [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  /// Valid until the next node is added.
  [[nodiscard]] Positions positions(NodeId node) const {
    return Positions(positions_).subspan(node * width_, width_);
  }
  /// Characters consumed from all the examples: the node's bucket.
  [[nodiscard]] std::size_t consumed(NodeId node) const { return nodes_[node].consumed; }
  [[nodiscard]] std::span<const Edge> edges(NodeId node) const {
    return std::span(edges_).subspan(nodes_[node].first_edge, nodes_[node].edge_count);
  }

 private:
  struct Node {
    std::uint32_t hash;
    std::uint32_t consumed;
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
  };

  void grow_index();

  std::size_t width_;
  std::vector<Position> positions_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<NodeId> index_;  // open addressing
  NodeId goal_ = start;
};

}  // namespace inferex
