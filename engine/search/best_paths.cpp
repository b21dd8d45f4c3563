// A* over the lattice with exact costs-to-go, so paths come out in order. A partial path is queued
// by its last edge, and its siblings only once it leaves the queue: a step costs two pushes however
// many edges a node has.
#include "engine/search/best_paths.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/search/negative_tracker.h"
#include "engine/text/errors.h"

namespace inferex {
namespace {

constexpr double dead_end = std::numeric_limits<double>::infinity();

std::uint64_t mix(std::uint64_t hash, std::uint32_t value) {
  hash = (hash + value + 1) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29U);
}

class PathFinder {
 public:
  PathFinder(const Lattice& lattice, VersionSpace& space, const PathOptions& options)
      : lattice_(lattice),
        options_(options),
        negatives_(options.negatives, space),
        nodes_(lattice.node_count()) {
    compute_costs_to_go();
  }

  std::vector<Path> run() {
    std::vector<Path> paths;
    prefixes_.push_back({.node = Lattice::start, .state = negatives_.start()});
    arrive(paths);
    for (std::size_t steps = 0;
         !queue_.empty() && paths.size() < options_.count && steps < options_.max_steps; ++steps) {
      throw_if_cancelled(options_.stop);
      const Step step = queue_.top();
      queue_.pop();
      enqueue(step.prefix, step.rank + 1);
      const Prefix from = prefixes_[step.prefix];
      const Lattice::Edge& edge = *choices_[nodes_[from.node].first_choice + step.rank].edge;
      prefixes_.push_back({step.prefix, &edge, edge.to, negatives_.after(from.state, edge.factor),
                           from.cost + biased(edge), mix(from.factors_hash, edge.factor)});
      arrive(paths);
    }
    return paths;
  }

 private:
  struct Choice {
    double to_go;
    const Lattice::Edge* edge;
  };
  struct Node {
    double to_go = dead_end;
    std::uint32_t first_choice = 0;
    std::uint32_t choice_count = 0;
    std::uint32_t clear_visits = 0;
  };
  struct Prefix {
    std::uint32_t parent = 0;
    const Lattice::Edge* edge = nullptr;
    NodeId node;
    NegativeTracker::State state;
    double cost = 0;
    std::uint64_t factors_hash = 0;
  };
  struct Step {
    double total;
    std::uint32_t prefix;
    std::uint32_t rank;
    // Among equals the newest prefix goes first, so that ties do not fan out.
    bool operator<(const Step& other) const {
      return total != other.total ? total > other.total : prefix < other.prefix;
    }
  };

  [[nodiscard]] double biased(const Lattice::Edge& edge) const {
    return options_.bias ? edge.cost + options_.bias(edge.factor) : edge.cost;
  }

  void compute_costs_to_go() {
    std::vector<NodeId> order;
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      if (!lattice_.edges(node).empty()) order.push_back(node);
    }
    std::sort(order.begin(), order.end(),
              [&](NodeId a, NodeId b) { return lattice_.consumed(a) > lattice_.consumed(b); });
    nodes_[lattice_.goal()].to_go = 0;
    for (const NodeId node : order) {
      throw_if_cancelled(options_.stop);
      for (const Lattice::Edge& edge : lattice_.edges(node)) {
        if (nodes_[edge.to].to_go == dead_end) continue;
        nodes_[node].to_go = std::min(nodes_[node].to_go, biased(edge) + nodes_[edge.to].to_go);
      }
    }
  }

  void rank_choices(NodeId id) {
    Node& node = nodes_[id];
    node.first_choice = static_cast<std::uint32_t>(choices_.size());
    for (const Lattice::Edge& edge : lattice_.edges(id)) {
      const double rest = nodes_[edge.to].to_go;
      if (rest != dead_end) choices_.push_back({biased(edge) + rest, &edge});
    }
    node.choice_count = static_cast<std::uint32_t>(choices_.size()) - node.first_choice;
    std::sort(choices_.begin() + node.first_choice, choices_.end(), [](Choice a, Choice b) {
      return std::pair(a.to_go, a.edge) < std::pair(b.to_go, b.edge);
    });
  }

  void enqueue(std::uint32_t prefix, std::uint32_t rank) {
    const Node& node = nodes_[prefixes_[prefix].node];
    if (rank >= node.choice_count) return;
    queue_.push({prefixes_[prefix].cost + choices_[node.first_choice + rank].to_go, prefix, rank});
  }

  /// Only the first `count` prefixes to reach a node in one state can be part of the answer.
  bool admit(const Prefix& prefix) {
    std::uint32_t& visits = prefix.state == NegativeTracker::clear
                                ? nodes_[prefix.node].clear_visits
                                : visits_[std::uint64_t{prefix.state} << 32U | prefix.node];
    return visits++ < options_.count;
  }

  /// Takes up the newest prefix.
  void arrive(std::vector<Path>& paths) {
    const Prefix& prefix = prefixes_.back();
    if (options_.distinct && !seen_.insert(mix(prefix.factors_hash, prefix.node)).second) return;
    if (prefix.node == lattice_.goal()) {
      if (!negatives_.matches_a_negative(prefix.state)) paths.push_back(path_to(prefix));
    } else if (admit(prefix)) {
      if (nodes_[prefix.node].choice_count == 0) rank_choices(prefix.node);
      enqueue(static_cast<std::uint32_t>(prefixes_.size() - 1), 0);
    }
  }

  [[nodiscard]] Path path_to(const Prefix& last) const {
    Path path;
    for (const Prefix* at = &last; at->edge != nullptr; at = &prefixes_[at->parent]) {
      path.factors.push_back(at->edge->factor);
      path.cost += at->edge->cost;
    }
    std::reverse(path.factors.begin(), path.factors.end());
    return path;
  }

  const Lattice& lattice_;
  const PathOptions& options_;
  NegativeTracker negatives_;
  std::vector<Node> nodes_;
  std::vector<Choice> choices_;
  std::vector<Prefix> prefixes_;
  std::priority_queue<Step> queue_;
  std::unordered_map<std::uint64_t, std::uint32_t> visits_;
  std::unordered_set<std::uint64_t> seen_;  // hashes of a prefix's factors and its node
};

}  // namespace

std::vector<Path> best_paths(const Lattice& lattice, VersionSpace& space,
                             const PathOptions& options) {
  return PathFinder(lattice, space, options).run();
}

}  // namespace inferex
