// A move is applied to one share of the examples at a time. What the other shares must cost at
// least is known beforehand, so a choice that cannot stay within the bound is dropped together with
// all the edges that would complete it.
#include "engine/search/astar.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "engine/text/errors.h"

namespace inferex {
namespace {

constexpr double not_reached = std::numeric_limits<double>::infinity();
// What is stored counts as steps too, so that the one budget also bounds the memory.
constexpr std::size_t steps_per_edge = 16;
constexpr std::size_t steps_per_node = 64;
constexpr std::size_t steps_per_position = 16;

class AStar {
 public:
  AStar(MoveSpace& space, const Heuristic& heuristic, const AStarOptions& options)
      : space_(space),
        heuristic_(heuristic),
        shares_(heuristic.bounds.front()),
        options_(options),
        result_{{Lattice(space.goal())}, options.bound},
        choices_(shares_.size()),
        least_from_(shares_.size() + 1),
        lengths_(space.goal().size()),
        target_(space.goal().size()) {}

  AStarExploration run() && {
    reach(Lattice::start, 0, 0);
    while (!open_.empty() && has_budget() && within_bound(open_.top().first)) {
      const NodeId node = open_.top().second;
      open_.pop();
      if (!std::exchange(nodes_[node].expanded, true)) expand(node);
    }
    return std::move(result_);
  }

 private:
  struct Node {
    double so_far = not_reached;
    bool expanded = false;
  };
  /// The lengths that a share's two examples take, and the share's cost from here on if they do.
  struct Choice {
    double cost;
    Position first;
    Position second;
    auto operator<=>(const Choice&) const = default;
  };
  using Entry = std::pair<double, NodeId>;

  Lattice& lattice() { return result_.found.lattice; }

  bool within_bound(double total) {
    if (total <= result_.bound + cost_tolerance) return true;
    result_.found.pruned = true;
    return false;
  }

  bool has_budget() {
    throw_if_cancelled(options_.stop);
    if (result_.steps <= options_.max_steps) return true;
    result_.found.out_of_budget = result_.found.pruned = true;
    return false;
  }

  void reach(NodeId node, double so_far, double to_go) {
    nodes_.resize(lattice().node_count());
    if (so_far >= nodes_[node].so_far) return;
    nodes_[node].so_far = so_far;
    if (node == lattice().goal()) {
      result_.bound = std::min(result_.bound, so_far + options_.slack);
    } else {
      open_.emplace(so_far + to_go, node);
    }
  }

  void expand(NodeId node) {
    ++result_.found.expanded;
    from_ = node;
    origin_.assign(lattice().positions(node).begin(), lattice().positions(node).end());
    space_.for_each_move(origin_, {}, [this](const Move& move) { apply(move); });
  }

  void apply(const Move& move) {
    for (std::size_t share = choices_.size(); share-- > 0;) {
      if (!has_budget()) return;
      least_from_[share] = least_from_[share + 1] + list_choices(move, share);
    }
    const double spent = nodes_[from_].so_far + move.cost;
    if (within_bound(spent + least_from_[0])) {
      for (std::vector<Choice>& choices : choices_) {
        const double least = std::min_element(choices.begin(), choices.end())->cost;
        std::erase_if(choices, [&](const Choice& choice) {
          return !within_bound(spent + least_from_[0] + (choice.cost - least));
        });
        std::sort(choices.begin(), choices.end());
      }
      choose(move, 0, spent);
    }
  }

  /// Returns the cost of the cheapest.
  double list_choices(const Move& move, std::size_t share) {
    const PairTable& table = shares_[share];
    std::vector<Choice>& choices = choices_[share];
    choices.clear();
    double least = not_reached;
    const auto add = [&](Position first, Position second, Position characters) {
      const double cost = move.cost_per_character * characters +
                          table.at(origin_[table.first] + first, origin_[table.second] + second);
      choices.push_back({cost, first, second});
      least = std::min(least, cost);
    };
    for (Position a = move.first_length(); a <= move.longest[table.first];
         a = move.length_after(a)) {
      if (table.first == table.second) {
        add(a, a, a);
        continue;
      }
      for (Position b = move.first_length(); b <= move.longest[table.second];
           b = move.length_after(b)) {
        add(a, b, a + b);
      }
    }
    result_.steps += choices.size() + 1;
    return least;
  }

  void choose(const Move& move, std::size_t share, double spent) {
    if (share == choices_.size()) {
      add_edge(move);
      return;
    }
    const PairTable& table = shares_[share];
    for (const Choice& choice : choices_[share]) {
      ++result_.steps;
      if (!within_bound(spent + choice.cost + least_from_[share + 1]) || !has_budget()) return;
      lengths_[table.first] = choice.first;
      lengths_[table.second] = choice.second;
      choose(move, share + 1, spent + choice.cost);
    }
  }

  void add_edge(const Move& move) {
    result_.steps += lengths_.size() + heuristic_.bounds.size();
    if (!move.allows(lengths_)) return;
    std::transform(origin_.begin(), origin_.end(), lengths_.begin(), target_.begin(),
                   std::plus<>());
    const double cost = move.cost_of(lengths_);
    const double so_far = nodes_[from_].so_far + cost;
    const double to_go = heuristic_.to_go(target_);
    if (!within_bound(so_far + to_go)) return;
    const NodeId to = lattice().node_at(target_);
    result_.steps += steps_per_edge;
    if (to == nodes_.size()) result_.steps += steps_per_node + steps_per_position * target_.size();
    lattice().add_edge(from_, {to, move.factor, cost});
    reach(to, so_far, to_go);
  }

  MoveSpace& space_;
  const Heuristic& heuristic_;
  const Shares& shares_;
  const AStarOptions& options_;
  AStarExploration result_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;

  // The node and the move under way.
  NodeId from_ = Lattice::start;
  std::vector<Position> origin_;
  std::vector<std::vector<Choice>> choices_;  // by share
  std::vector<double> least_from_;            // the sum of the cheapest choices from a share on
  std::vector<Position> lengths_;
  std::vector<Position> target_;
};

}  // namespace

AStarExploration astar_search(MoveSpace& space, const Heuristic& heuristic,
                              const AStarOptions& options) {
  return AStar(space, heuristic, options).run();
}

}  // namespace inferex
