#include "engine/paper/solve.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "engine/paper/format_space.h"
#include "engine/paper/pair_costs.h"
#include "engine/paper/readings.h"
#include "engine/search/astar.h"
#include "engine/search/beam.h"
#include "engine/search/intersection.h"
#include "engine/text/errors.h"

namespace inferex::paper {
namespace {

// Budgets count work, not seconds, so that results repeat. docs/paper.md lists them.
constexpr std::size_t max_vsa_nodes = 100'000;
constexpr std::size_t max_vsa_edges = 4'000'000;
constexpr std::size_t max_heuristic_cells = 2'000'000;
constexpr std::size_t max_astar_steps = 100'000'000;
constexpr std::size_t max_automatic_steps = 10'000'000;
constexpr std::size_t max_beam_bytes = 64'000'000;

constexpr std::size_t default_beam = 5;
/// The published beam is tried only if the budget allows each of its nodes this many edges.
constexpr double least_edges_per_node = 100;

/// A beam that is ranked with a guess at the cost to come, and whose nodes have few edges.
struct Scout {
  std::size_t width;
  double margin;
  double fan_out;
  Breadth breadth;
};
constexpr Scout careful_scout = {3, 40, 16, {.characters = 8, .examples = 4}};
constexpr Scout brisk_scout = {1, 20, 1, {.characters = 4, .examples = 2}};
constexpr Scout hurried_scout = {1, 0, 1, {.characters = 4, .examples = 1}};

constexpr double infinity = std::numeric_limits<double>::infinity();

[[noreturn]] void refuse(const std::string& search, std::size_t limit, const std::string& unit,
                         const std::string& instead) {
  throw LimitError(search + " would pass its limit of " + std::to_string(limit) + " " + unit +
                   " on these samples; use " + instead);
}

double node_count(Positions goal) {
  double nodes = 1;
  for (const Position length : goal) nodes *= length + 1.0;
  return nodes;
}

/// At worst each edge of a beam leads to a new node, which holds a position in each example.
std::size_t max_beam_edges(Positions goal) { return max_beam_bytes / (80 + 2 * goal.size_bytes()); }

class Solver {
 public:
  Solver(const Problem& problem, Weights weights)
      : problem_(problem),
        top_(std::max<std::size_t>(problem.top, 1)),
        space_(problem.examples, weights) {}

  Solution run() && {
    if (problem_.search == Search::vsa) {
      search_all();
    } else if (problem_.search == Search::beam) {
      search_beam();
    } else {
      search_guided();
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
  void search_all() {
    const std::string search = "the full version space";
    const std::string instead = "the astar or the beam search";
    if (node_count(space_.goal()) > max_vsa_nodes) refuse(search, max_vsa_nodes, "nodes", instead);
    const std::optional<Exploration> found = explore({}, {.max_edges = max_vsa_edges});
    if (!found) refuse(search, max_vsa_edges, "edges", instead);
    readings_ = read(*found, top_);
    hypotheses_.optimal = true;
  }

  void search_beam() {
    const std::size_t width = problem_.beam > 0 ? problem_.beam : default_beam;
    std::optional<Exploration> found = published_beam(width);
    if (!found) found = scout(width);
    readings_ = read(*found, top_);
    hypotheses_.optimal = !found->pruned;
  }

  /// The best reading is settled on its own first, so that it does not depend on `top`.
  void search_guided() {
    const bool exact = problem_.search == Search::astar;
    const std::string instead = "the beam search";
    heuristic_ = make_heuristic(space_, Use::bound, max_heuristic_cells, problem_.stop);
    if (!heuristic_ && exact) refuse("A*", max_heuristic_cells, "heuristic cells", instead);
    const Exploration scouted = scout(problem_.beam > 0 ? problem_.beam : careful_scout.width);
    cheapest_scouted_ = cheapest_cost(scouted.lattice, space_, problem_.stop);
    steps_left_ = exact ? max_astar_steps : max_automatic_steps;

    readings_ = read(scouted, 1);
    hypotheses_.optimal = prove(1);
    if (!hypotheses_.optimal && exact) refuse("A*", max_astar_steps, "steps", instead);
    if (!readings_.empty() && top_ > 1) add_alternatives(scouted);
  }

  void add_alternatives(const Exploration& scouted) {
    const Reading first = readings_.front();
    readings_ = read(scouted, top_);
    put_first(readings_, first);
    if (hypotheses_.optimal && !prove(top_)) {
      hypotheses_.notes.emplace_back(
          "The first candidate is optimal, but the search reached its limit before it could prove "
          "that the others are the next best.");
    }
    put_first(readings_, first);
    readings_.resize(std::min(readings_.size(), top_));
  }

  /// Replaces the readings known so far with the true `count` best, or returns false when the steps
  /// run out. A*'s work grows steeply with its slack, which therefore starts small.
  bool prove(std::size_t count) {
    if (!heuristic_) return false;
    for (double slack = count == 1 ? 0 : 6;; slack += std::max(4.0, slack / 2)) {
      const double ceiling = readings_.size() >= count ? readings_[count - 1].cost : infinity;
      const AStarExploration round =
          astar_search(space_, *heuristic_,
                       {.bound = std::min(ceiling, cheapest_scouted_ + slack),
                        .slack = slack,
                        .max_steps = steps_left_,
                        .stop = problem_.stop});
      count_effort(round.found);
      steps_left_ -= std::min(steps_left_, round.steps);
      if (round.found.out_of_budget) return false;

      Readings found = read(round.found, count);
      const bool enough = found.size() == count;
      const bool holds_the_known = !round.found.pruned || round.bound >= ceiling;
      const bool reading_gave_up = holds_the_known && !enough && found.size() < readings_.size();
      if (reading_gave_up) return false;
      const bool proved =
          holds_the_known || (enough && found.back().cost <= round.bound + cost_tolerance);
      if (proved || (enough && found.back().cost < ceiling)) readings_ = std::move(found);
      if (proved) return true;
    }
  }

  /// Ranked by the cost so far. Only a move with more edges than a node can afford loses some.
  std::optional<Exploration> published_beam(std::size_t width) {
    const Positions goal = space_.goal();
    const std::size_t max_edges = max_beam_edges(goal);
    const double buckets = std::accumulate(goal.begin(), goal.end(), 1.0);
    const double nodes = std::min(buckets * static_cast<double>(width), node_count(goal));
    const double edges_per_node = static_cast<double>(max_edges) / nodes;
    if (edges_per_node < std::max(least_edges_per_node, buckets)) return std::nullopt;
    return explore({.fan_out = edges_per_node}, {.width = width, .max_edges = max_edges});
  }

  /// Gives A* its upper bound, and an answer to problems that are too large for anything else.
  Exploration scout(std::size_t width) {
    const std::size_t max_edges = max_beam_edges(space_.goal());
    const std::optional<Heuristic> guide =
        make_heuristic(space_, Use::guide, max_heuristic_cells, problem_.stop);
    Scout careful = careful_scout;
    careful.width = width;
    for (const Scout& scout : {careful, brisk_scout, hurried_scout}) {
      std::optional<Exploration> found = explore(
          {.fan_out = scout.fan_out, .breadth = scout.breadth, .guide = guide ? &*guide : nullptr},
          {.width = scout.width, .margin = scout.margin, .max_edges = max_edges});
      if (found) return std::move(*found);
    }
    refuse("the paper's grammar", max_edges, "edges", "the full grammar");
  }

  /// Nothing if it reached the limit on edges. `pruned` also covers the edges that were left out.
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

  Readings read(const Exploration& found, std::size_t count) {
    return best_readings(found.lattice, space_, problem_, count);
  }

  void count_effort(const Exploration& found) {
    effort_.expanded += found.expanded;
    effort_.edges += found.lattice.edge_count();
  }

  const Problem& problem_;
  std::size_t top_;
  FormatSpace space_;
  std::optional<Heuristic> heuristic_;
  double cheapest_scouted_ = infinity;  // whatever the negatives say
  std::size_t steps_left_ = 0;
  Readings readings_;
  Hypotheses hypotheses_;
  Effort effort_;
};

}  // namespace

Solution solve(const Problem& problem, Weights weights) {
  if (problem.examples.empty()) throw InputError("there are no samples");
  return Solver(problem, weights).run();
}

Hypotheses search(const Problem& problem) { return solve(problem).hypotheses; }

}  // namespace inferex::paper
