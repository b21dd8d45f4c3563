#include "engine/synthesis/paper/solve.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "engine/errors.h"
#include "engine/synthesis/paper/format_space.h"
#include "engine/synthesis/paper/pair_costs.h"
#include "engine/synthesis/paper/readings.h"
#include "engine/synthesis/search/astar.h"
#include "engine/synthesis/search/beam.h"
#include "engine/synthesis/search/intersection.h"
#include "engine/synthesis/synthesize.h"

namespace inferex::paper {
namespace {

// Budgets count work, not seconds, so that results repeat. docs/paper.md lists them.
constexpr std::size_t max_edges = 8'000'000;
constexpr std::size_t max_vsa_nodes = 200'000;
constexpr std::size_t max_heuristic_cells = 2'000'000;
constexpr std::size_t max_astar_steps = 30'000'000;
constexpr std::size_t max_automatic_steps = 2'000'000;

constexpr std::size_t default_beam = 5;
constexpr double least_fan_out = 8;
constexpr double least_reach = 8;

/// The beam that gives A* its upper bound, and `auto` its answer when A* is too dear.
constexpr struct {
  std::size_t width = 4;
  double margin = 16;
  double fan_out = 16;
  Position reach = 16;
} scout;

constexpr double infinity = std::numeric_limits<double>::infinity();

[[noreturn]] void refuse(const std::string& search, std::size_t limit, const std::string& unit,
                         const std::string& advice) {
  throw LimitError(search + " would pass its limit of " + std::to_string(limit) + " " + unit +
                   " on these samples; " + advice);
}

class Solver {
 public:
  Solver(const Problem& problem, Weights weights)
      : problem_(problem),
        top_(std::max<std::size_t>(problem.top, 1)),
        space_(problem.examples, weights) {}

  Solution run() && {
    switch (problem_.search) {
      case Search::vsa:
        search_all();
        break;
      case Search::beam:
        search_beam();
        break;
      case Search::astar:
      case Search::automatic:
        search_guided();
        break;
    }
    hypotheses_.ranked = to_hypotheses(readings_);
    if (readings_.empty()) {
      hypotheses_.optimal = false;
      hypotheses_.notes.emplace_back(
          "The search found no regex in the paper's grammar that rejects every negative.");
    }
    return {std::move(hypotheses_), effort_};
  }

 private:
  void count_effort(const Exploration& found) {
    effort_.expanded += found.expanded;
    effort_.nodes += found.lattice.node_count();
    effort_.edges += found.lattice.edge_count();
  }

  /// Nothing if it passed the limit on edges. `pruned` also covers the edges that were left out.
  std::optional<Exploration> explore(IntersectionOptions edges, BeamOptions beam) {
    edges.stop = beam.stop = problem_.stop;
    edges.max_edges = beam.max_edges;
    Intersection intersection(space_, std::move(edges));
    Exploration found = beam_search(intersection, beam);
    count_effort(found);
    if (found.lattice.edge_count() >= beam.max_edges) return std::nullopt;
    found.pruned |= !intersection.complete();
    return found;
  }

  Exploration explore_beam(IntersectionOptions edges, BeamOptions beam) {
    // Most of a beam's edges lead to a new node, which holds a position in each example.
    beam.max_edges = max_edges / std::max<std::size_t>(2, space_.goal().size() / 2);
    std::optional<Exploration> found = explore(std::move(edges), beam);
    if (!found) {
      refuse("the beam search", beam.max_edges, "edges", "use a smaller beam or the full grammar");
    }
    return std::move(*found);
  }

  Readings read(const Exploration& found, std::size_t count) {
    return best_readings(found.lattice, space_, problem_, count);
  }

  void search_all() {
    const std::string search = "the full version space";
    const std::string advice = "use the astar or the beam search";
    double nodes = 1;
    for (const Position length : space_.goal()) nodes *= length + 1.0;
    if (nodes > max_vsa_nodes) refuse(search, max_vsa_nodes, "nodes", advice);
    const std::optional<Exploration> found = explore({}, {.max_edges = max_edges});
    if (!found) refuse(search, max_edges, "edges", advice);
    readings_ = read(*found, top_);
    hypotheses_.optimal = true;
  }

  /// As published, while each node's part of the budget allows all its edges.
  void search_beam() {
    const Positions goal = space_.goal();
    const std::size_t width = problem_.beam > 0 ? problem_.beam : default_beam;
    const auto examples = static_cast<double>(goal.size());
    const double nodes =
        static_cast<double>(width) * std::accumulate(goal.begin(), goal.end(), 1.0);
    const double edges_per_node = max_edges / (4 * examples * nodes);
    const Exploration found = explore_beam(
        {.fan_out = std::max(least_fan_out, edges_per_node),
         .reach = static_cast<Position>(std::max(least_reach, edges_per_node / examples))},
        {.width = width});
    readings_ = read(found, top_);
    hypotheses_.optimal = !found.pruned;
  }

  /// The best reading is settled on its own first, so that it does not depend on `top`.
  void search_guided() {
    const bool exact = problem_.search == Search::astar;
    const std::string advice = "use the beam search";
    const std::optional<Heuristic> heuristic =
        make_heuristic(space_, max_heuristic_cells, problem_.stop);
    if (!heuristic && exact) refuse("A*", max_heuristic_cells, "heuristic cells", advice);
    const Exploration scouted = explore_beam(
        {.fan_out = scout.fan_out,
         .reach = scout.reach,
         .guide = heuristic ? &*heuristic : nullptr},
        {.width = problem_.beam > 0 ? problem_.beam : scout.width, .margin = scout.margin});

    steps_left_ = exact ? max_astar_steps : max_automatic_steps;
    cheapest_ = cheapest_cost(scouted.lattice, space_, problem_.stop);
    readings_ = read(scouted, 1);
    hypotheses_.optimal = heuristic && prove(readings_, 1, *heuristic);
    if (!hypotheses_.optimal && exact) refuse("A*", max_astar_steps, "steps", advice);
    if (readings_.empty() || top_ == 1) return;

    const Reading first = readings_.front();
    readings_ = read(scouted, top_);
    put_first(readings_, first);
    if (hypotheses_.optimal && !prove(readings_, top_, *heuristic)) {
      hypotheses_.notes.emplace_back(
          "The first candidate is optimal, but the search reached its limit before it could prove "
          "that the others are the next best.");
    }
    put_first(readings_, first);
    readings_.resize(std::min(readings_.size(), top_));
  }

  /// Replaces the readings known so far with the true `count` best, or returns false when the steps
  /// run out. A*'s work grows steeply with its slack, which therefore starts small.
  bool prove(Readings& known, std::size_t count, const Heuristic& heuristic) {
    for (double slack = count == 1 ? 0 : 6;; slack += std::max(4.0, slack / 2)) {
      const double ceiling = known.size() >= count ? known[count - 1].cost : infinity;
      const AStarExploration round = astar_search(space_, heuristic,
                                                  {.bound = std::min(ceiling, cheapest_ + slack),
                                                   .slack = slack,
                                                   .max_steps = steps_left_,
                                                   .stop = problem_.stop});
      count_effort(round.found);
      steps_left_ -= std::min(steps_left_, round.steps);
      if (round.found.out_of_budget) return false;
      Readings found = read(round.found, count);
      const bool enough = found.size() == count;
      const bool saw_the_known = !round.found.pruned || round.bound >= ceiling;
      if (saw_the_known && !enough && found.size() < known.size()) return false;  // `read` gave up
      const bool proved =
          saw_the_known || (enough && found.back().cost <= round.bound + cost_tolerance);
      if (proved || (enough && found.back().cost < ceiling)) known = std::move(found);
      if (proved) return true;
    }
  }

  const Problem& problem_;
  std::size_t top_;
  FormatSpace space_;
  std::size_t steps_left_ = 0;
  double cheapest_ = infinity;  // of the scout's paths, whatever the negatives say
  Readings readings_;
  Hypotheses hypotheses_;
  Effort effort_;
};

}  // namespace

Solution solve(const Problem& problem, Weights weights) {
  if (problem.examples.empty()) throw InputError("there are no samples");
  return Solver(problem, weights).run();
}

}  // namespace inferex::paper

namespace inferex {

Hypotheses synthesize_paper(const Problem& problem) { return paper::solve(problem).hypotheses; }

}  // namespace inferex
