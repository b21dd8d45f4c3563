#include "engine/model/model.h"

#include <algorithm>
#include <cmath>

#include "engine/model/ranking.h"
#include "engine/template/template_of.h"

namespace inferex::model {
namespace {

/// Alternatives may turn out to be the same language, so the search offers a few more.
constexpr std::size_t spares = 2;

Parts parts_of(Workspace& workspace, std::span<const FactorId> factors,
               std::span<const Regex> regexes = {});

Part part_of(Workspace& workspace, FactorId id, const Regex& regex) {
  const Factor& factor = workspace.factor(id);
  Part part{.regex = regex};
  for (const Value& value : factor.column->values) part.values.emplace_back(value.text());
  if (const Known* known = std::get_if<Known>(&factor.shape)) {
    // A format can give the right regex and still be there by chance, as a spreadsheet cell in
    // `AB12`.
    if (support_for(*known->format, part) > 0) part.format = known->format;
  }
  const Group* group = std::get_if<Group>(&factor.shape);
  if (group == nullptr || regex != workspace.regex_of(id)) return part;
  for (const Sequence& branch : group->branches)
    part.branches.push_back(parts_of(workspace, branch));
  return part;
}

Parts parts_of(Workspace& workspace, std::span<const FactorId> factors,
               std::span<const Regex> regexes) {
  Parts parts;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    Part part = part_of(workspace, factors[i],
                        regexes.empty() ? workspace.regex_of(factors[i]) : regexes[i]);
    if (parts.empty() || part.regex.text().empty() || parts.back().regex.text().empty()) {
      parts.push_back(std::move(part));
      continue;
    }
    Part& text = parts.back();
    text.regex = Regex::concat({text.regex, part.regex});
    text.format = nullptr;
    std::ranges::fill(text.values, text.regex.text());
  }
  return parts;
}

Hypothesis hypothesis_of(Workspace& workspace, const Reading& reading) {
  return {reading.regex(),
          {parts_of(workspace, reading.factors, reading.regexes), reading.conditions},
          reading.cost};
}

/// One distribution over the hypotheses and "none of these".
void add_probabilities(std::vector<Hypothesis>& ranked, const Ranking& ranking,
                       const Weights& weights) {
  ranked[0].probability = chance_from(weights.flat_sum(ranking.confidence().all()));
  const double left =
      (1 - ranked[0].probability) * chance_from(weights.own[feature(Family::sure_of_another)]);
  const auto weight = [&](double cost) { return std::exp(std::min(ranked[0].cost - cost, 0.0)); };
  double leading = 0;
  for (const Reading& reading : std::span(ranking.leaders()).subspan(1))
    leading += weight(reading.cost);
  double shown = 0;
  for (const Hypothesis& other : std::span(ranked).subspan(1)) shown += weight(other.cost);
  for (Hypothesis& other : std::span(ranked).subspan(1)) {
    other.probability =
        std::min(ranked[0].probability, left * weight(other.cost) / std::max(leading, shown));
  }
}

}  // namespace

double chance_from(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

Hypotheses search(const Problem& problem, const Model& model) {
  Workspace workspace(problem, model);
  Ranking ranking(workspace);
  if (ranking.leaders().empty()) return {};
  Hypotheses found{.optimal = ranking.is_optimal()};
  for (const Reading& reading : ranking.readings(problem.top == 1 ? 1 : problem.top + spares)) {
    found.ranked.push_back(hypothesis_of(workspace, reading));
  }
  add_probabilities(found.ranked, ranking, model.weights);
  return found;
}

Hypotheses search(const Problem& problem) { return search(problem, fitted_model()); }

}  // namespace inferex::model
