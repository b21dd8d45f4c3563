#include "engine/synthesis/full/full_search.h"

#include <string>

#include "engine/errors.h"

namespace inferex::full {
namespace {

constexpr std::size_t max_edges = 200'000;

bool is_exact(Search search) { return search == Search::astar || search == Search::vsa; }

BeamOptions options_for(const Workspace& workspace) {
  const Problem& problem = workspace.problem();
  BeamOptions options{.max_edges = max_edges, .stop = problem.stop};
  if (is_exact(problem.search)) return options;
  const std::size_t usual_width = workspace.has_negatives() ? 6 : 3;
  options.width = problem.beam == 0 ? usual_width : problem.beam;
  options.margin = workspace.tolerance();
  return options;
}

}  // namespace

FullSearch::FullSearch(Workspace& workspace)
    : workspace_(workspace),
      space_(workspace, workspace.examples()),
      found_(beam_search(space_, options_for(workspace))) {
  if (found_.out_of_budget && is_exact(workspace.problem().search)) {
    throw LimitError("an exact search would pass its limit of " + std::to_string(max_edges) +
                     " edges; use the beam search");
  }
}

std::vector<Path> FullSearch::best(std::size_t count, std::function<double(FactorId)> bias) {
  const Problem& problem = workspace_.problem();
  return best_paths(found_.lattice, space_,
                    {.count = count,
                     .negatives = problem.negatives,
                     .bias = std::move(bias),
                     .max_steps = 20'000 + 100 * count,
                     .stop = problem.stop});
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
