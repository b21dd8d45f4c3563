#include "tools/train_costs/descent.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace inferex::train_costs {
namespace {

using model::first_flat;
using model::Profile;
using model::profile_size;

constexpr std::size_t batch = 24;
/// A smaller derivative is not worth passing back.
constexpr float negligible = 2e-3F;
/// The beam drops a node that others have passed for less, which is sound only if costs add up.
constexpr float against_negative_costs = 0.02F;
/// It prunes best when good factors cost nearly nothing, so that a cost is a regret.
constexpr float against_dear_answers = 0.03F;
constexpr float dearest_pulled = 3;
/// A format that few tasks show keeps nearly the weight of its kind.
constexpr float format_decay = 0.15F;

/// Sums the probabilities of a graph's paths, and tells each edge's share of them.
class PathSum {
 public:
  PathSum(const Graph& graph, std::span<const float> costs)
      : graph_(graph),
        chances_(graph.edges.size()),
        into_(graph.node_count),
        from_(graph.node_count) {
    into_[0] = from_[1] = 1;
    for (std::size_t i = 0; i < chances_.size(); ++i) {
      const Graph::Edge& edge = graph.edges[i];
      chances_[i] = std::exp(
          -static_cast<double>(edge.fault + (edge.factor == nothing ? 0 : costs[edge.factor])));
      into_[edge.to] += into_[edge.from] * chances_[i];
    }
  }

  [[nodiscard]] double total() const { return into_[1]; }

  void add_shares(double scale, std::vector<float>& pulls) {
    for (std::size_t i = chances_.size(); i-- > 0;) {
      const Graph::Edge& edge = graph_.edges[i];
      const double onward = chances_[i] * from_[edge.to];
      from_[edge.from] += onward;
      if (edge.factor != nothing)
        pulls[edge.factor] += static_cast<float>(scale * into_[edge.from] * onward / total());
    }
  }

 private:
  const Graph& graph_;
  std::vector<double> chances_;
  std::vector<double> into_;
  std::vector<double> from_;
};

float least_fault(const Graph& graph) {
  std::vector<float> least(graph.node_count, std::numeric_limits<float>::infinity());
  least[0] = 0;
  for (const Graph::Edge& edge : graph.edges)
    least[edge.to] = std::min(least[edge.to], least[edge.from] + edge.fault);
  return least[1];
}

/// The forward and backward pass for one exercise.
class Pass {
 public:
  Pass(const Parameters& parameters, const Schedule& schedule, Random& random)
      : values_(parameters.values.data()),
        vectors_(Parameters::of_vector(0)),
        schedule_(schedule),
        random_(random) {}

  void add_gradient(const Exercise& exercise, float* gradient) {
    // The same traits go unseen in every column, or the noise would drown the differences.
    for (float& scale : seen_)
      scale = static_cast<float>(random_() % 1024) < schedule_.dropout * 1024
                  ? 0
                  : 1 / (1 - schedule_.dropout);
    price(exercise);
    PathSum all(exercise.all, costs_);
    PathSum good(exercise.good, costs_);
    if (!std::isnormal(all.total()) || !std::isnormal(good.total())) return;
    const double chance =
        good.total() / all.total() * std::exp(static_cast<double>(least_fault(exercise.good)));
    const double scale = exercise.weight * chance / (chance + schedule_.hopeless);
    pulls_.assign(costs_.size(), 0);
    good.add_shares(scale, pulls_);
    for (std::size_t i = 0; i < costs_.size(); ++i) {
      pulls_[i] += pulls_[i] * against_dear_answers * std::min(costs_[i], dearest_pulled) +
                   against_negative_costs * std::min(costs_[i], 0.F);
    }
    all.add_shares(-scale, pulls_);
    pass_back(exercise, gradient);
  }

 private:
  [[nodiscard]] std::size_t vector_of(model::FeatureId feature) const {
    return vectors_ + feature * profile_size;
  }

  static void add_scaled(float* __restrict into, const float* __restrict from, float scale) {
    for (std::size_t i = 0; i < profile_size; ++i) into[i] += scale * from[i];
  }

  void price(const Exercise& exercise) {
    profiles_.assign(exercise.columns.size(), {});
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
      Profile sum{};
      for (const model::Term& trait : exercise.columns[i]) {
        if (seen_[trait.feature] > 0)
          add_scaled(sum.data(), values_ + vector_of(trait.feature), seen_[trait.feature]);
      }
      profiles_[i] = model::rectified(sum);
    }
    scores_.clear();
    for (const auto& [column, label] : exercise.scores) {
      std::array<float, 8> lanes{values_[label]};
      for (std::size_t i = 0; label < first_flat && i < profile_size; i += lanes.size()) {
        for (std::size_t j = 0; j < lanes.size(); ++j)
          lanes[j] += values_[vector_of(label) + i + j] * profiles_[column][i + j];
      }
      scores_.push_back(std::accumulate(lanes.begin(), lanes.end(), 0.F));
    }
    costs_.clear();
    for (const Exercise::Factor& factor : exercise.factors) {
      float cost = factor.format == nothing ? 0 : values_[Parameters::of_format(factor.format)];
      for (auto i = factor.first_share; i < factor.end_share; ++i)
        cost += exercise.shares[i].amount * scores_[exercise.shares[i].score];
      for (const std::uint32_t inner : factor.inner) cost += costs_[inner];
      costs_.push_back(cost);
    }
  }

  void pass_back(const Exercise& exercise, float* gradient) {
    std::ranges::fill(scores_, 0);
    for (std::size_t index = pulls_.size(); index-- > 0;) {
      const Exercise::Factor& factor = exercise.factors[index];
      const float pull = pulls_[index];
      if (factor.format != nothing) gradient[Parameters::of_format(factor.format)] += pull;
      for (auto i = factor.first_share; i < factor.end_share; ++i)
        scores_[exercise.shares[i].score] += pull * exercise.shares[i].amount;
      for (const std::uint32_t inner : factor.inner) pulls_[inner] += pull;
    }
    std::vector<Profile> by_column(profiles_.size());
    for (std::size_t i = 0; i < scores_.size(); ++i) {
      const auto& [column, label] = exercise.scores[i];
      gradient[label] += scores_[i];
      if (label >= first_flat || std::abs(scores_[i]) < negligible) continue;
      add_scaled(gradient + vector_of(label), profiles_[column].data(), scores_[i]);
      add_scaled(by_column[column].data(), values_ + vector_of(label), scores_[i]);
    }
    for (std::size_t column = 0; column < by_column.size(); ++column) {
      Profile& pull = by_column[column];
      if (pull == Profile{}) continue;
      for (std::size_t i = model::linear_size; i < profile_size; ++i)
        pull[i] *= profiles_[column][i] > 0 ? 1.F : 0.F;
      for (const model::Term& trait : exercise.columns[column]) {
        if (seen_[trait.feature] > 0)
          add_scaled(gradient + vector_of(trait.feature), pull.data(), seen_[trait.feature]);
      }
    }
  }

  const float* values_;
  std::size_t vectors_;
  const Schedule& schedule_;
  Random& random_;
  std::array<float, model::feature(model::Family::factor)> seen_{};
  std::vector<Profile> profiles_;
  std::vector<float> scores_;
  std::vector<float> costs_;
  std::vector<float> pulls_;
};

}  // namespace

Parameters descend(const Parameters& start, std::vector<const Exercise*> exercises,
                   const Schedule& schedule, Random& random) {
  constexpr float momentum = 0.9F;
  constexpr float memory = 0.999F;
  /// Keeps a weight that few tasks touch from taking full-sized steps.
  constexpr float damping = 0.05F;
  /// Own weights are several times the size of the vectors' entries.
  constexpr float own_pace = 5;
  Parameters parameters = start;
  Parameters mean = start;
  const std::size_t size = start.values.size();
  std::vector<float> gradient(size);
  std::vector<float> speed(size);
  std::vector<float> squares(size);
  Pass pass(parameters, schedule, random);
  const float steps = static_cast<float>(schedule.epochs * exercises.size()) / batch;
  float step = 0;
  const auto update = [&](std::size_t first, std::size_t end, float rate, float decay) {
    const float correction = 1 / (1 - std::pow(memory, step));
    const float recency = std::min(1.F, 5 / step);
    for (std::size_t i = first; i < end; ++i) {
      speed[i] +=
          (1 - momentum) * (gradient[i] - speed[i]) + std::numeric_limits<float>::epsilon() * 1e-9F;
      squares[i] += (1 - memory) * (gradient[i] * gradient[i] - squares[i]);
      float& value = parameters.values[i];
      value -= rate * (speed[i] / (std::sqrt(squares[i] * correction) + damping) + decay * value);
      mean.values[i] += recency * (value - mean.values[i]);
      gradient[i] = 0;
    }
  };
  for (int epoch = 0; epoch < schedule.epochs; ++epoch) {
    for (std::size_t i = exercises.size(); i > 1; --i)
      std::swap(exercises[i - 1], exercises[random() % i]);
    for (std::size_t i = 0; i < exercises.size(); ++i) {
      pass.add_gradient(*exercises[i], gradient.data());
      if ((i + 1) % batch != 0) continue;
      const float rate = schedule.rate * (1 - 0.7F * ++step / steps);
      update(0, Parameters::of_format(0), own_pace * rate, 0.002F);
      update(Parameters::of_format(0), Parameters::of_vector(0), own_pace * rate,
             format_decay / own_pace);
      update(Parameters::of_vector(0), size, rate, schedule.decay);
    }
  }
  return mean;
}

}  // namespace inferex::train_costs
