#include "engine/search/beam.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "engine/text/errors.h"

namespace inferex {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

template <typename Key>
using MinQueue = std::priority_queue<std::pair<Key, NodeId>, std::vector<std::pair<Key, NodeId>>,
                                     std::greater<>>;

class Beam {
 public:
  Beam(VersionSpace& space, const BeamOptions& options)
      : space_(space), options_(options), found_{Lattice(space.goal())} {
    scores_.resize(found_.lattice.node_count());
    reach(Lattice::start, 0);
  }

  Exploration run() && {
    while (!by_progress_.empty()) {
      for (const NodeId node : next_bucket()) {
        throw_if_cancelled(options_.stop);
        if (found_.lattice.edge_count() >= options_.max_edges) {
          found_.out_of_budget = found_.pruned = true;
          return std::move(found_);
        }
        expand(node);
      }
    }
    return std::move(found_);
  }

 private:
  struct Score {
    double so_far = unreached;
    double to_go = 0;
  };

  [[nodiscard]] double total(NodeId node) const {
    return scores_[node].so_far + scores_[node].to_go;
  }

  void reach(NodeId node, double cost) {
    Score& score = scores_[node];
    if (cost >= score.so_far) return;
    if (score.so_far == unreached && node != found_.lattice.goal()) {
      score.to_go = space_.estimate(found_.lattice.positions(node));
      by_progress_.emplace(found_.lattice.consumed(node), node);
    }
    score.so_far = cost;
    if (std::isfinite(options_.margin)) by_total_.emplace(total(node), node);
  }

  void expand(NodeId node) {
    space_.expand(node, found_.lattice);
    ++found_.expanded;
    scores_.resize(found_.lattice.node_count());
    for (const Lattice::Edge& edge : found_.lattice.edges(node)) {
      reach(edge.to, scores_[node].so_far + edge.cost);
    }
  }

  /// The lowest estimated total among the nodes that have consumed at least this much.
  double best_total_from(std::size_t consumed) {
    while (!by_total_.empty() && found_.lattice.consumed(by_total_.top().second) < consumed) {
      by_total_.pop();
    }
    return by_total_.empty() ? unreached : by_total_.top().first;
  }

  const std::vector<NodeId>& next_bucket() {
    const std::size_t consumed = by_progress_.top().first;
    const double limit = best_total_from(consumed) + options_.margin;
    std::size_t seen = 0;
    bucket_.clear();
    for (; !by_progress_.empty() && by_progress_.top().first == consumed; by_progress_.pop()) {
      ++seen;
      if (total(by_progress_.top().second) <= limit) bucket_.push_back(by_progress_.top().second);
    }
    if (bucket_.size() > options_.width) {
      const auto kept = bucket_.begin() + static_cast<std::ptrdiff_t>(options_.width);
      std::partial_sort(bucket_.begin(), kept, bucket_.end(), [&](NodeId a, NodeId b) {
        return std::pair(total(a), a) < std::pair(total(b), b);
      });
      bucket_.erase(kept, bucket_.end());
    }
    found_.pruned |= bucket_.size() < seen;
    return bucket_;
  }

  VersionSpace& space_;
  const BeamOptions& options_;
  Exploration found_;
  std::vector<Score> scores_;
  MinQueue<std::size_t> by_progress_;
  MinQueue<double> by_total_;
  std::vector<NodeId> bucket_;
};

}  // namespace

Exploration beam_search(VersionSpace& space, const BeamOptions& options) {
  return Beam(space, options).run();
}

}  // namespace inferex
