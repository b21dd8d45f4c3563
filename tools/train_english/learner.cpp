#include "tools/train_english/learner.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "engine/english/meaning/denote.h"

namespace inferex::english {
namespace {

constexpr double negligible = 1e-3;

// For each parse, its chance among the correct ones less its chance among all.
std::vector<double> pulls_of(std::span<const Derivation> parses,
                             std::span<const Derivation* const> correct) {
  double all_mass = 0;
  double correct_mass = 0;
  for (const Derivation& parse : parses) all_mass += std::exp(parse.score - parses[0].score);
  for (const Derivation* parse : correct)
    correct_mass += std::exp(parse->score - correct[0]->score);
  std::vector<double> pulls;
  for (const Derivation& parse : parses) {
    pulls.push_back(-std::exp(parse.score - parses[0].score) / all_mass);
  }
  for (const Derivation* parse : correct) {
    pulls[parse - parses.data()] += std::exp(parse->score - correct[0]->score) / correct_mass;
  }
  return pulls;
}

std::vector<Feature> features_of(const Derivation& root, const Features& model) {
  std::vector<Feature> all;
  const auto add = [&](std::span<const Feature> features) {
    all.insert(all.end(), features.begin(), features.end());
  };
  for_each_step(root, [&](const Derivation& step) {
    add(model.of_step(step));
    if (step.function == nullptr) return;
    const bool closes = step.argument == nullptr;
    const auto begin =
        closes ? step.function->end : std::min(step.function->end, step.argument->end);
    const auto end = closes ? step.end : std::max(step.function->begin, step.argument->begin);
    const Gap gap = step.step == Step::applied ? Gap::within_phrase : Gap::between_statements;
    for (std::uint32_t token = begin; token < end; ++token) add(model.of_skip(token, gap));
  });
  return all;
}

}  // namespace

std::vector<const Derivation*> correct_parses(Chart& chart, const Task& task, Judge& judge) {
  Denoter denoter(chart.terms());
  std::vector<const Derivation*> correct;
  for (const Derivation& parse : chart.parses()) {
    if (judge.solves(denoter.regex_of(parse.term), task)) correct.push_back(&parse);
  }
  return correct;
}

std::vector<std::size_t> shuffled_indexes(std::size_t count, unsigned seed) {
  std::vector<std::size_t> indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  std::mt19937 random(seed);
  for (std::size_t i = count; i > 1; --i) std::swap(indexes[i - 1], indexes[random() % i]);
  return indexes;
}

void Learner::Part::step(float gradient, float rate) {
  squared_gradients += gradient * gradient;
  value += rate * gradient / std::sqrt(squared_gradients);
}

Weights::ByStyle Learner::Parameter::sums() const {
  Weights::ByStyle sums{};
  for (std::size_t style = 0; style < style_count; ++style) {
    sums[style] = shared.value + own[style].value;
  }
  return sums;
}

void Learner::update(const Chart& chart, std::span<const Derivation* const> correct,
                     Weights& weights, Sharing sharing) {
  if (correct.empty()) return;
  const std::vector<double> pulls = pulls_of(chart.parses(), correct);
  std::unordered_map<std::uint64_t, std::pair<Feature, double>> gradients;
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    if (std::abs(pulls[i]) < negligible) continue;
    for (const Feature& feature : features_of(chart.parses()[i], chart.features())) {
      gradients.try_emplace(feature.hash(), feature, 0).first->second.second += pulls[i];
    }
  }
  for (const auto& [hash, pulled] : gradients) {
    const auto& [feature, gradient] = pulled;
    if (std::abs(gradient) < 10 * negligible) continue;
    Parameter& parameter = parameters_[hash];
    if (parameter.name.empty()) {
      parameter.name = std::string(feature.kind.text) + '\t' + std::string(feature.first.text) +
                       '\t' + std::string(feature.second.text);
    }
    const auto style = static_cast<std::size_t>(chart.sentence().style);
    const bool shares = sharing == Sharing::all_styles;
    if (shares) parameter.shared.step(static_cast<float>(gradient), rate_ / 2);
    parameter.own[style].step(static_cast<float>(gradient), shares ? rate_ / 2 : rate_);
    weights[hash] = parameter.sums();
  }
}

std::string Learner::weights_text(float least) const {
  std::vector<std::string> lines;
  for (const auto& [hash, parameter] : parameters_) {
    const Weights::ByStyle sums = parameter.sums();
    if (std::none_of(sums.begin(), sums.end(), [&](float sum) { return std::abs(sum) >= least; })) {
      continue;
    }
    std::string& line = lines.emplace_back(parameter.name);
    for (const float sum : sums) line += '\t' + std::to_string(std::lround(100 * sum));
  }
  std::sort(lines.begin(), lines.end());
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace inferex::english
