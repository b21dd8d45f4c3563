#include "engine/search/lattice.h"

#include <algorithm>
#include <limits>

namespace inferex {
namespace {

constexpr NodeId vacant = std::numeric_limits<NodeId>::max();

}  // namespace

Lattice::Lattice(Positions goal) : width_(goal.size()), index_(64, vacant) {
  node_at(std::vector<Position>(width_, 0));
  goal_ = node_at(goal);
}

NodeId Lattice::node_at(Positions positions) {
  std::uint64_t mixed = 0;
  std::uint32_t consumed = 0;
  for (const Position position : positions) {
    mixed = (mixed + position + 1) * 0x9E3779B97F4A7C15U;
    consumed += position;
  }
  const auto hash = static_cast<std::uint32_t>(mixed >> 32U);
  const std::size_t mask = index_.size() - 1;
  std::size_t slot = hash & mask;
  for (; index_[slot] != vacant; slot = (slot + 1) & mask) {
    const NodeId node = index_[slot];
    if (nodes_[node].hash == hash &&
        std::equal(positions.begin(), positions.end(), this->positions(node).begin())) {
      return node;
    }
  }
  const auto node = static_cast<NodeId>(nodes_.size());
  index_[slot] = node;
  nodes_.push_back({hash, consumed});
  positions_.insert(positions_.end(), positions.begin(), positions.end());
  if (2 * nodes_.size() > index_.size()) grow_index();
  return node;
}

void Lattice::add_edge(NodeId from, const Edge& edge) {
  Node& node = nodes_[from];
  if (node.edge_count++ == 0) node.first_edge = static_cast<std::uint32_t>(edges_.size());
  edges_.push_back(edge);
}

void Lattice::grow_index() {
  index_.assign(4 * index_.size(), vacant);
  const std::size_t mask = index_.size() - 1;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    std::size_t slot = nodes_[node].hash & mask;
    while (index_[slot] != vacant) slot = (slot + 1) & mask;
    index_[slot] = node;
  }
}

}  // namespace inferex
