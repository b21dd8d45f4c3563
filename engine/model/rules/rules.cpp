// A best-first search over sets of rules. Each step rejects the first negative that still matches.
#include "engine/model/rules/rules.h"

#include <algorithm>
#include <map>

#include "engine/regex/offsets.h"
#include "engine/text/errors.h"

namespace inferex::model {
namespace {

constexpr std::size_t most_rules = 4;
constexpr float usual_steps = 12;
/// Characters of samples and negatives that the steps may go through in all.
constexpr std::size_t work_budget = 12'000;

/// A reading and a narrowing that is yet to be applied to it.
struct Step {
  std::size_t reading;
  /// The factor that it narrows; past the last for a condition.
  std::size_t factor = 0;
  std::optional<Narrowing> narrowing;
};

Reading applied(Reading reading, const Step& step, double cost) {
  reading.cost = cost;
  if (!step.narrowing) return reading;
  reading.rules.push_back(step.narrowing->rule);
  (step.factor < reading.regexes.size() ? reading.regexes[step.factor]
                                        : reading.conditions.emplace_back()) =
      step.narrowing->regex;
  return reading;
}

bool is_exception(const Workspace& workspace, const Narrowing& narrowing) {
  return std::get<Rule>(workspace.factor(narrowing.rule).shape).kind == RuleKind::except;
}

}  // namespace

Regex Reading::regex() const {
  std::vector<Regex> all = conditions;
  all.push_back(Regex::concat(regexes));
  return Regex::both(std::move(all));
}

bool Reading::matches(std::u32string_view line) const {
  Offsets reached{0};
  for (const Regex& factor : regexes) reached = advance(factor, line, std::move(reached));
  return !reached.empty() && reached.back() == line.size() &&
         std::ranges::all_of(conditions,
                             [&](const Regex& rule) { return matches_whole(rule, line); });
}

Reading reading_of(Workspace& workspace, const Path& path) {
  Reading reading{.factors = path.factors, .cost = path.cost};
  reading.regexes.reserve(path.factors.size());
  for (const FactorId id : path.factors) reading.regexes.push_back(workspace.regex_of(id));
  return reading;
}

std::vector<Texts> split_each(std::span<const Regex> factors, const Texts& texts) {
  std::vector<Texts> columns(factors.size());
  for (const std::u32string_view& text : texts) {
    const auto pieces = text.size() > longest_narrowed ? std::nullopt : split(factors, text);
    if (!pieces && &text == texts.data()) break;
    for (std::size_t i = 0; pieces && i < factors.size(); ++i) columns[i].push_back((*pieces)[i]);
  }
  return columns;
}

void Narrowings::offer(const Regex& regex, Rule rule) {
  const auto matches = [&](std::u32string_view text) { return matches_whole(regex, text); };
  // A format's checks must come before any other rule, whichever negative asks for them.
  const bool is_idle = rule.kind == RuleKind::checked_format
                           ? std::ranges::all_of(unwanted_, matches)
                           : matches(unwanted_[0]);
  if (std::ranges::count(found, regex, &Narrowing::regex) > 0 || is_idle ||
      !std::ranges::all_of(offers_.column.values, matches, &Value::text)) {
    return;
  }
  rule.rejected =
      static_cast<unsigned>(unwanted_.size() - std::ranges::count_if(unwanted_, matches));
  found.push_back({regex, offers_.workspace.add(rule, offers_.column, offers_.price(rule))});
}

std::vector<Reading> narrowed(Workspace& workspace, std::vector<Reading> readings,
                              std::size_t count) {
  std::multimap<double, Step> steps;
  for (std::size_t i = 0; i < readings.size(); ++i) steps.emplace(readings[i].cost, Step{i});
  std::vector<Reading> finished;
  auto steps_left = static_cast<std::size_t>(usual_steps * (1 + workspace.slack));
  std::size_t work = 0;
  while (!steps.empty() && finished.size() < count) {
    throw_if_cancelled(workspace.problem.stop);
    const auto next = steps.extract(steps.begin());
    const Reading reading = applied(readings[next.mapped().reading], next.mapped(), next.key());
    Texts unwanted;
    for (const std::u32string& negative : workspace.problem.negatives) {
      if (reading.matches(negative)) unwanted.emplace_back(negative);
    }
    if (unwanted.empty()) finished.push_back(reading);
    if (unwanted.empty() || steps_left == 0) continue;
    --steps_left;
    work += total_length(workspace.samples.values()) + unwanted.size() * unwanted[0].size();
    if (work > work_budget) steps_left = 0;
    readings.push_back(reading);
    const auto add = [&](std::size_t factor, const Narrowing& narrowing) {
      if (reading.rules.size() >= most_rules && !is_exception(workspace, narrowing)) return;
      // No rule may pay for itself, or the search would never settle.
      const double cost = std::max(0.F, workspace.factor(narrowing.rule).cost);
      steps.emplace(reading.cost + cost, Step{readings.size() - 1, factor, narrowing});
    };
    const std::vector<Texts> pieces = split_each(reading.regexes, unwanted);
    for (std::size_t i = 0; i < pieces.size() && !pieces[i].empty(); ++i) {
      const Factor factor = workspace.factor(reading.factors[i]);
      if (factor.column->longest > longest_narrowed) continue;
      for (const Narrowing& each : narrow_field(workspace, factor, reading.regexes[i], pieces[i]))
        add(i, each);
    }
    for (const Narrowing& each : narrow_line(workspace, unwanted)) add(pieces.size(), each);
  }
  return finished;
}

}  // namespace inferex::model
