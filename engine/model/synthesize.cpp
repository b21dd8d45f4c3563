#include "engine/model/synthesize.h"

#include <cmath>

#include "engine/automata/matcher.h"
#include "engine/model/clusters.h"
#include "engine/model/confidence.h"
#include "engine/model/known_formats.h"
#include "engine/model/model.h"
#include "engine/model/nested.h"
#include "engine/model/readings.h"
#include "engine/regex/normal_form.h"

namespace inferex::full {
namespace {

Hypothesis hypothesis_of(Workspace& workspace, const Path& path) {
  return {.regex = workspace.regex_of(path.factors), .cost = path.cost};
}

/// The last resort, which no negative can match.
Hypothesis just_the_examples(const Problem& problem) {
  std::vector<Regex> examples(problem.examples.size());
  std::transform(problem.examples.begin(), problem.examples.end(), examples.begin(),
                 [](std::u32string_view example) { return Regex::literal(example); });
  return {.regex = Regex::either(std::move(examples))};
}

/// Shares out the chance that the first is wrong, less the chance that all of them are.
void add_alternatives(Workspace& workspace, FullSearch& search, const Path& best,
                      std::vector<Hypothesis>& ranked) {
  constexpr double chance_of_being_listed = 0.5;
  constexpr std::size_t spares = 1;
  const std::size_t top = workspace.problem().top;
  std::vector<Regex> seen{normal_form(ranked[0].regex)};
  const std::vector<Path> readings =
      other_readings(workspace, search, best, std::max<std::size_t>(12, 2 * top));
  const auto weight = [&](double cost) { return std::exp(std::min(best.cost - cost, 0.0) / 2); };
  // Over a fixed number of readings, so that a probability does not depend on how many are shown.
  double total = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(readings.size(), 7); ++i) {
    if (readings[i].factors != best.factors) total += weight(readings[i].cost);
  }
  for (const Path& path : readings) {
    if (ranked.size() == top + spares) break;
    const Regex regex = normal_form(workspace.regex_of(path.factors));
    if (std::find(seen.begin(), seen.end(), regex) != seen.end()) continue;
    seen.push_back(regex);
    ranked.push_back(hypothesis_of(workspace, path));
  }
  const auto shown_end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(top, ranked.size()));
  std::stable_sort(ranked.begin() + 1, shown_end,
                   [](const Hypothesis& a, const Hypothesis& b) { return a.cost < b.cost; });
  for (std::size_t i = 1; i < ranked.size(); ++i) {
    const double left = (1 - ranked[0].probability) * chance_of_being_listed;
    ranked[i].probability =
        std::min(ranked[i - 1].probability, left * weight(ranked[i].cost) / total);
  }
}

/// An example is odd when it stands apart in shape, and the others are far simpler without it.
std::optional<OddLine> find_odd_line(Workspace& workspace, const Path& best) {
  constexpr double least_saving = 4;
  const Values examples = workspace.examples();
  if (examples.size() < 4 || workspace.scope() == Scope::deliberate) return std::nullopt;
  if (const Column all(examples); all.uniform() || all.optional()) return std::nullopt;
  const std::vector<Partition> partitions = split_by_format(examples);
  if (partitions.empty() || partitions.back().groups[0].size() + 1 != examples.size()) {
    return std::nullopt;
  }
  const std::u32string_view odd = partitions.back().groups[1][0].text();
  const std::span<const Path> without = solve_nested(workspace, partitions.back().groups[0], 1, 0);
  if (without.empty() || without[0].cost > best.cost - least_saving) return std::nullopt;
  Hypothesis hypothesis = hypothesis_of(workspace, without[0]);
  if (Matcher(hypothesis.regex).matches(odd)) return std::nullopt;
  return OddLine{std::u32string(odd), std::move(hypothesis)};
}

}  // namespace

Hypotheses synthesize(const Problem& problem, const Weights& weights) {
  Workspace workspace(problem, weights);
  FullSearch search(workspace);
  const std::vector<Path> best = search.leaders();
  if (best.empty()) {
    return {.ranked = {just_the_examples(problem)},
            .notes = {"No simpler pattern was found, so the regex lists the samples."}};
  }
  Hypotheses found{.ranked = {hypothesis_of(workspace, best[0])}};
  found.ranked[0].probability = chance_of_being_right(workspace, best);
  // Nested searches use a beam, and negatives can call for options that were priced out.
  found.optimal = search.exhaustive() && workspace.solved().empty() && problem.negatives.empty();
  if (problem.top > 1) add_alternatives(workspace, search, best[0], found.ranked);
  found.odd_line = find_odd_line(workspace, best[0]);
  return found;
}

}  // namespace inferex::full

namespace inferex {

Hypotheses model::search(const Problem& problem) {
  return full::synthesize(problem, full::fitted_weights());
}

}  // namespace inferex
