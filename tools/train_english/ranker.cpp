#include "tools/train_english/ranker.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <map>
#include <numeric>

#include "engine/english/samples/pool.h"
#include "tools/train_english/judge.h"

namespace inferex::english {
namespace {

using Vector = std::vector<double>;
using Sparse = std::vector<std::pair<std::size_t, double>>;

constexpr int steps = 250;
constexpr double rate = 0.4;
/// A Gaussian prior on each weight.
constexpr double precision = 3;
/// No suite counts for more tasks than this, however large it is.
constexpr double most_tasks = 300;

struct RankedTask {
  std::vector<Sparse> proposals;
  std::vector<bool> is_right;
  std::size_t suite;
  double weight;
};

double dot(const Sparse& features, const Vector& weights) {
  double total = 0;
  for (const auto& [index, value] : features) total += value * weights[index];
  return total;
}

Vector odds_of(const RankedTask& task, const Vector& weights) {
  Vector odds;
  for (const Sparse& proposal : task.proposals) odds.push_back(dot(proposal, weights));
  const double best = std::ranges::max(odds);
  for (double& each : odds) each = std::exp(each - best);
  return odds;
}

// AdaGrad on whole batches, from zero.
Vector ascend(std::size_t size, const std::function<void(const Vector&, Vector&)>& add_gradient) {
  Vector weights(size), squares(size, 1);
  for (int step = 0; step < steps; ++step) {
    Vector gradient(size);
    add_gradient(weights, gradient);
    for (std::size_t i = 0; i < size; ++i) {
      gradient[i] -= precision * weights[i];
      squares[i] += gradient[i] * gradient[i];
      weights[i] += rate * gradient[i] / std::sqrt(squares[i]);
    }
  }
  return weights;
}

// The log of the chance that a proposal drawn by the odds is right.
void add_rank_gradient(const RankedTask& task, const Vector& weights, Vector& gradient) {
  const Vector odds = odds_of(task, weights);
  double all = 0, right = 0;
  for (std::size_t i = 0; i < odds.size(); ++i) {
    all += odds[i];
    right += task.is_right[i] ? odds[i] : 0;
  }
  for (std::size_t i = 0; right > 0 && i < odds.size(); ++i) {
    const double pull = task.weight * odds[i] * ((task.is_right[i] ? 1 / right : 0) - 1 / all);
    for (const auto& [index, value] : task.proposals[i]) gradient[index] += pull * value;
  }
}

}  // namespace

std::string fitted_ranking(const Model& model, std::span<const Suite> suites) {
  std::map<std::string, std::size_t> indexes{{"rivals", 0}};
  std::vector<RankedTask> cases;
  Judge judge;
  for (const Suite& suite : suites) {
    for (const Task& task : suite) {
      Parsed parsed(task.description, model);
      RankedTask next{.suite = static_cast<std::size_t>(&suite - suites.data()),
                      .weight = std::min(1.0, most_tasks / static_cast<double>(suite.size()))};
      for (const Proposal& proposal : proposals_for(parsed, query_of(task))) {
        Sparse& features = next.proposals.emplace_back();
        for (const auto& [name, value] : proposal.features) {
          features.emplace_back(indexes.try_emplace(name, indexes.size()).first->second, value);
        }
        next.is_right.push_back(judge.solves(proposal.regex, task));
      }
      if (!next.proposals.empty()) cases.push_back(std::move(next));
    }
  }
  const Vector rank = ascend(indexes.size(), [&](const Vector& weights, Vector& gradient) {
    for (const RankedTask& task : cases) add_rank_gradient(task, weights, gradient);
    // Without samples the parser has ranked the readings, and the other features only judge them.
    for (const auto& [name, index] : indexes) {
      if (name.starts_with("alone ") && !name.ends_with("cost")) gradient[index] = 0;
    }
  });

  std::vector<std::array<std::size_t, 2>> tallies(suites.size());
  for (RankedTask& task : cases) {
    const Vector odds = odds_of(task, rank);
    const auto first = static_cast<std::size_t>(std::ranges::max_element(odds) - odds.begin());
    tallies[task.suite][0] += std::ranges::count(task.is_right, true) > 0 ? 1 : 0;
    tallies[task.suite][1] += task.is_right[first] ? 1 : 0;
    task.proposals = {task.proposals[first]};
    task.is_right = {task.is_right[first]};
    task.proposals[0].emplace_back(0, std::log(std::reduce(odds.begin(), odds.end())));
  }
  for (std::size_t i = 0; i < suites.size(); ++i) {
    std::printf("suite %zu: of %zu tasks, %zu have a right proposal and %zu have it first\n", i + 1,
                suites[i].size(), tallies[i][0], tallies[i][1]);
  }
  const Vector trust = ascend(indexes.size(), [&](const Vector& weights, Vector& gradient) {
    for (const RankedTask& task : cases) {
      const double pull =
          (task.is_right[0] ? 1 : 0) - 1 / (1 + std::exp(-dot(task.proposals[0], weights)));
      for (const auto& [index, value] : task.proposals[0])
        gradient[index] += task.weight * pull * value;
    }
  });

  std::string text;
  for (const auto& [kind, weights] : {std::pair("rank", &rank), {"trust", &trust}}) {
    for (const auto& [name, index] : indexes) {
      text += kind + ('\t' + name) + "\t\t" + std::to_string(std::lround(100 * (*weights)[index])) +
              '\n';
    }
  }
  return text;
}

}  // namespace inferex::english
