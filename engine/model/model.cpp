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

/// A sample is odd when it stands apart in shape, and covering it took a branch of its own, cost
/// the others their structure, or let in a title among numbers.
std::optional<OddLine> find_odd_line(Workspace& workspace, const Reading& best) {
  constexpr std::size_t fewest_samples = 4;

  const Values samples = workspace.samples.values();
  if (samples.size() < fewest_samples || total_length(samples) == 0) return std::nullopt;
  if (const Column all({samples.begin(), samples.end()}); all.uniform() || all.optional())
    return std::nullopt;
  const std::vector<Partition> partitions = split_by_format(samples);
  if (partitions.empty() || partitions.back().groups[0].size() + 1 != samples.size())
    return std::nullopt;
  const std::u32string_view odd = partitions.back().groups[1][0].text();
  const std::span<const Path> without =
      solve_nested(workspace, partitions.back().groups[0], 0, atom::none);
  if (without.empty()) return std::nullopt;
  const auto has_digits = [](const Value& line) { return any_of(line.all_atoms(), atom::digit); };
  const bool is_title = !has_digits(partitions.back().groups[1][0]) &&
                        all_of(partitions.back().groups[0], has_digits);
  const Group* last = std::get_if<Group>(&workspace.factor(best.factors.back()).shape);
  const bool has_branch = last != nullptr && last->lone > 0;
  if (!is_title && !has_branch && best.factors.size() >= without[0].factors.size())
    return std::nullopt;
  const Reading reading = reading_of(workspace, without[0]);
  if (reading.matches(odd)) return std::nullopt;
  return OddLine{std::u32string(odd), hypothesis_of(workspace, reading)};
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
  found.odd_line = find_odd_line(workspace, ranking.leaders()[0]);
  return found;
}

Hypotheses search(const Problem& problem) { return search(problem, fitted_model()); }

}  // namespace inferex::model
