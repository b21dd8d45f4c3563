#include "tools/train_costs/pool.h"

#include <cmath>
#include <string_view>

#include "engine/model/readings.h"

namespace inferex::train_costs {

void Pool::explore(const full::Weights& weights, std::mt19937& random) {
  full::Ledger ledger;
  full::Workspace workspace(task_->problem, weights, &ledger, has_right_answer_ ? 2 : 6);
  full::FullSearch search(workspace);
  scope_ = workspace.scope();
  const std::vector<Path> best = search.best({.count = has_right_answer_ ? 15U : 100U});
  if (best.empty()) return;
  for (const Path& path : best) keep(workspace, ledger, path);
  for (const Path& path : full::other_readings(workspace, search, best[0], 0)) {
    keep(workspace, ledger, path);
  }
  // The lines that must not match lead straight to answers that the weights still rank low.
  for (const Path& path :
       search.best({.count = has_right_answer_ ? 3U : 20U, .negatives = task_->rejects()})) {
    keep(workspace, ledger, path);
  }
  for (int run = 0; run < (has_right_answer_ ? 4 : 16); ++run) {
    const std::uint64_t seed = random();
    const double amplitude = 2.0 + run % 4;
    const auto noise = [&](FactorId id) {
      std::uint64_t bits = (seed << 32U | id) * 0x9E3779B97F4A7C15U;
      bits = (bits ^ bits >> 29U) * 0xBF58476D1CE4E5B9U;
      return amplitude * (std::ldexp(static_cast<double>(bits >> 40U), -24) - 0.2);
    };
    for (const Path& path : search.best({.count = 2, .bias = noise})) keep(workspace, ledger, path);
  }
}

void Pool::keep(full::Workspace& workspace, const full::Ledger& ledger, const Path& path) {
  const Regex regex = workspace.regex_of(path.factors);
  std::size_t path_hash = regex.hash();
  Entry entry;
  for (const FactorId id : path.factors) {
    std::vector<full::Term> terms;
    ledger.collect(workspace.factor(id).terms, terms);
    const std::size_t hash = std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(terms.data()), terms.size() * sizeof(full::Term)});
    const auto [known, added] = factor_by_hash_.try_emplace(hash, factors_.size());
    if (added) factors_.push_back(std::move(terms));
    entry.factors.push_back(known->second);
    path_hash = path_hash * 1'000'003 + hash;
  }
  if (!seen_.insert(path_hash).second) return;
  const Task::Verdict verdict = task_->judge(regex);
  entry.merit = verdict.merit;
  entry.right = verdict.right;
  has_right_answer_ |= verdict.right;
  best_merit_ = std::max(best_merit_, entry.merit);
  entries_.push_back(std::move(entry));
}

std::vector<double> Pool::posterior_pulls(const Dropout& weights, full::Scope scope) const {
  std::vector<float> costs(factors_.size());
  for (std::size_t i = 0; i < costs.size(); ++i) costs[i] = weights.sum(scope, factors_[i]);
  std::vector<double> mass(entries_.size());
  for (std::size_t i = 0; i < mass.size(); ++i) {
    for (const std::uint32_t factor : entries_[i].factors) mass[i] += costs[factor];
  }
  const double lowest = *std::min_element(mass.begin(), mass.end());
  // Some tasks cannot be solved from what they show. A little credit for any path limits their
  // pull.
  const auto credit = [&](std::size_t i) { return entries_[i].merit / best_merit_ + 0.002; };
  // Wrong paths count three times, so that right ones must win by a margin.
  const auto threat = [&](std::size_t i) { return entries_[i].right ? 1.0 : 3.0; };
  double total = 0;
  double credited = 0;
  for (std::size_t i = 0; i < mass.size(); ++i) {
    mass[i] = std::exp(lowest - mass[i]);
    total += mass[i] * threat(i);
    credited += mass[i] * credit(i);
  }
  // The beam drops a node that others have passed for less, which is sound only if costs add up.
  constexpr double for_negative_cost = 0.03;
  std::vector<double> pulls(factors_.size());
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    pulls[i] = for_negative_cost * std::min(0.0F, costs[i]);
  }
  for (std::size_t i = 0; i < mass.size(); ++i) {
    const double pull = mass[i] * (credit(i) / credited - threat(i) / total);
    for (const std::uint32_t factor : entries_[i].factors) pulls[factor] += pull;
  }
  return pulls;
}

void Pool::add_gradient(const Dropout& weights, std::vector<float>& gradient) const {
  if (best_merit_ == 0) return;
  add_gradient_in(scope_, weights, gradient);
  // A lesson that does not look like one still shows what teachers mean.
  if (task_->is_lesson() && scope_ != full::Scope::deliberate && scope_ != full::Scope::made_up) {
    add_gradient_in(full::Scope::made_up, weights, gradient);
  }
}

void Pool::add_gradient_in(full::Scope scope, const Dropout& weights,
                           std::vector<float>& gradient) const {
  // Lessons are so unlike selections that they only correct a scope.
  const bool is_lesson = task_->is_lesson();
  const std::vector<double> pulls = posterior_pulls(weights, scope);
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    if (std::abs(pulls[i]) < 1e-4) continue;
    for (const full::Term& term : factors_[i]) {
      if (!weights.keeps(term)) continue;
      const float step = task_->weight * static_cast<float>(pulls[i]) * term.times;
      gradient[term.cell] += is_lesson ? 0 : step;
      gradient[Parameters::index(scope, term.cell)] += is_lesson ? 2.5F * step : step;
    }
  }
}

}  // namespace inferex::train_costs
