#include "engine/model/full_search.h"

#include <string>

#include "engine/text/errors.h"

namespace inferex::full {
namespace {

constexpr std::size_t max_edges = 200'000;

bool is_exact(Search search) { return search == Search::astar || search == Search::vsa; }

BeamOptions options_for(const Workspace& workspace) {
  const Problem& problem = workspace.problem();
  BeamOptions options{.max_edges = max_edges, .stop = problem.stop};
  if (is_exact(problem.search)) return options;
  const std::size_t usual_width = workspace.is_fine() ? 6 : 3;
  options.width = problem.beam == 0 ? usual_width : problem.beam;
  options.margin = workspace.tolerance();
  return options;
}

}  // namespace

FullSearch::FullSearch(Workspace& workspace)
    : workspace_(workspace),
      space_(workspace, workspace.examples()),
      found_(beam_search(space_, options_for(workspace))) {
  if (!workspace.is_fine() && negatives_bite()) {
    workspace.make_fine();
    found_ = beam_search(space_, options_for(workspace));
  }
  if ((found_.out_of_budget || workspace.out_of_budget()) && is_exact(workspace.problem().search)) {
    throw LimitError("An exact search would pass its limit of " + std::to_string(max_edges) +
                     " edges, or its work budget. Use the beam search.");
  }
}

bool FullSearch::negatives_bite() {
  constexpr double small_concession = 2;
  if (workspace_.problem().negatives.empty()) return false;
  const std::vector<Path> free = best_paths(found_.lattice, space_, {});
  const std::vector<Path> bound = best({});
  return free.empty() || bound.empty() || bound[0].cost > free[0].cost + small_concession;
}

std::vector<Path> FullSearch::best(PathOptions options) {
  const Problem& problem = workspace_.problem();
  if (options.negatives.empty()) options.negatives = problem.negatives;
  options.max_steps = 10'000 + 100 * options.count;
  options.stop = problem.stop;
  return best_paths(found_.lattice, space_, options);
}

std::vector<Path> FullSearch::leaders() {
  std::vector<Path> paths = best({.count = 4});
  const auto is_literal = [&](FactorId id) {
    return std::holds_alternative<Literal>(workspace_.factor(id).shape);
  };
  // Nobody asks for a regex to be given the sample back.
  if (paths.size() > 1 && workspace_.examples().size() == 1 &&
      std::all_of(paths[0].factors.begin(), paths[0].factors.end(), is_literal)) {
    paths.erase(paths.begin());
  }
  return paths;
}

std::vector<std::vector<FactorId>> FullSearch::rivals(const Path& path) const {
  std::vector<std::vector<FactorId>> rivals;
  NodeId node = Lattice::start;
  for (const FactorId factor : path.factors) {
    const auto edges = found_.lattice.edges(node);
    node = std::find_if(edges.begin(), edges.end(), [&](const Lattice::Edge& edge) {
             return edge.factor == factor;
           })->to;
    auto& parallel = rivals.emplace_back();
    for (const Lattice::Edge& edge : edges) {
      if (edge.to == node) parallel.push_back(edge.factor);
    }
  }
  return rivals;
}

}  // namespace inferex::full
