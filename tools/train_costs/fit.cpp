#include "tools/train_costs/fit.h"

#include <cmath>

#include "engine/model/confidence.h"
#include "engine/model/full_search.h"
#include "tools/train_costs/pool.h"

namespace inferex::train_costs {
namespace {
/// AdaGrad, with a Gaussian prior that holds a scope's corrections tighter than the shared weights.
class Descent {
 public:
  explicit Descent(Parameters& parameters) : parameters_(parameters), centre_(parameters.values) {}

  std::vector<float> gradient = std::vector<float>(Parameters::size);

  /// `share` is the part of all the data that the gradient sums over.
  void step(float share) {
    constexpr float rate = 0.3F;
    constexpr float shared_precision = 1;
    constexpr float scope_precision = 2;
    for (std::size_t i = 0; i < Parameters::size; ++i) {
      float& value = parameters_.values[i];
      if (gradient[i] == 0 && value == centre_[i]) continue;
      squares_[i] += gradient[i] * gradient[i];
      const float pace = rate / std::sqrt(squares_[i]);
      const float pull = pace * share * (i < full::cell_count ? shared_precision : scope_precision);
      value = (value - pace * gradient[i] + pull * centre_[i]) / (1 + pull);
      gradient[i] = 0;
    }
  }

 private:
  Parameters& parameters_;
  std::vector<float> centre_;
  std::vector<float> squares_ = std::vector<float>(Parameters::size, 1);
};

}  // namespace

Parameters fit(std::span<Task* const> tasks, int rounds) {
  constexpr int epochs = 6;
  constexpr std::size_t batch = 32;
  std::mt19937 random(1);
  std::vector<Pool> pools;
  for (Task* task : tasks) pools.emplace_back(*task);
  const Parameters beliefs = prior();
  Parameters parameters = beliefs;
  Parameters average = beliefs;
  Descent descent(parameters);
  int epochs_averaged = 0;
  for (int round = 0; round < rounds; ++round) {
    const auto weights = parameters.folded();
    for (Pool& pool : pools) pool.explore(*weights, random);
    for (int epoch = 0; epoch < epochs; ++epoch) {
      std::shuffle(pools.begin(), pools.end(), random);
      for (std::size_t i = 0; i < pools.size(); ++i) {
        pools[i].add_gradient(Dropout(parameters, beliefs, random()), descent.gradient);
        if ((i + 1) % batch == 0) descent.step(float{batch} / static_cast<float>(pools.size()));
      }
      // The mean over the later rounds is steadier than the last epoch.
      if (3 * (round + 1) > rounds) ++epochs_averaged;
      average.move_towards(parameters, 1 / static_cast<float>(std::max(1, epochs_averaged)));
    }
  }
  average.round();
  return average;
}

Outcome observe(const Task& task, const full::Weights& weights, std::size_t fold) {
  full::Workspace workspace(task.problem, weights);
  const std::vector<Path> best = full::FullSearch(workspace).leaders();
  if (best.empty()) return {fold, workspace.scope()};
  const auto terms = full::confidence_terms(workspace, best);
  return {fold,
          workspace.scope(),
          {terms.begin(), terms.end()},
          task.solved_by(workspace.regex_of(best[0].factors))};
}

void calibrate(Parameters& parameters, std::span<const Outcome> outcomes,
               std::size_t without_fold) {
  Descent descent(parameters);
  for (int step = 0; step < 400; ++step) {
    for (const Outcome& outcome : outcomes) {
      if (outcome.fold == without_fold) continue;
      float log_odds = 0;
      for (const full::Term& term : outcome.confidence) {
        log_odds += parameters.weight(outcome.scope, term.cell) * term.times;
      }
      const float stated = 1 / (1 + std::exp(-log_odds));
      const float error = stated - (outcome.right ? 1.0F : 0.0F);
      for (const full::Term& term : outcome.confidence) {
        descent.gradient[term.cell] += error * term.times;
        descent.gradient[Parameters::index(outcome.scope, term.cell)] += error * term.times;
      }
    }
    descent.step(1);
  }
  parameters.round();
}

}  // namespace inferex::train_costs
