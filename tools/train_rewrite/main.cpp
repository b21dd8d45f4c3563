// Fits the prices of rewrites, and prints engine/rewrite/weights.cpp.
//
// usage: train_rewrite ROUNDS TASKS.txt...
//
// The files are as tests/data/rewrites.txt, and one that is named twice counts twice. A simulated
// user edits a line, and corrects up to two mistakes. Each of those requests is a lesson, in which
// the substitutions that get every line right should be the likeliest. The first round searches
// with the weights that are built in, and later ones meet the mistakes of the new weights.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/replace.h"
#include "engine/rewrite/search.h"

namespace inferex::rewriting {
namespace {

constexpr std::size_t most_pairs = 3;
constexpr float search_margin = 4;
constexpr float search_effort = 1.5F;
/// Pairs that may be given away in secret, to find a right answer that the search missed.
constexpr std::size_t most_secret_pairs = 4;
/// A right answer that is so much dearer than the best is right by accident.
constexpr float far_fetched = 12;
constexpr std::size_t most_answers = 48;
/// Changing a line wrongly is worse than missing one, so it must lose by this much.
constexpr float harm_margin = 1.5F;
constexpr std::size_t effort = 200;

/// The shares of users who start anywhere rather than at the top, who correct any mistake rather
/// than the first, who type a part of a line, who give no document or half of it, and whose edit
/// fits no other line.
constexpr double start_anywhere = 0.3;
constexpr double correct_anywhere = 0.1;
constexpr double type_a_part = 0.3;
constexpr double give_no_document = 0.1;
constexpr double show_half = 0.15;
constexpr double edit_once = 0.05;

constexpr int epochs = 12;
constexpr float step_size = 0.12F;
/// The weight of the squared weights against the loss of one round's lessons, for those that always
/// hold and for the others.
constexpr float decay = 2;
constexpr float decay_in_circumstances = 4;

using Task = std::vector<LinePair>;

struct Answer {
  std::vector<std::pair<std::uint16_t, float>> amounts;
  /// What no price accounts for.
  float fixed = 0;
  bool is_right = false;
};

struct Lesson {
  Circumstances circumstances;
  std::vector<Answer> answers;
};

void load(const char* path, std::deque<std::string>& texts, std::vector<Task>& tasks) {
  constexpr std::string_view arrow = " ⇒ ";
  std::ifstream file(path);
  if (!file) throw std::runtime_error(std::string("cannot read ") + path);
  while (std::getline(file, texts.emplace_back())) {
    const std::string_view line = texts.back();
    const std::size_t at = line.find(arrow);
    if (line.starts_with("## ")) {
      tasks.emplace_back();
    } else if (!tasks.empty()) {
      tasks.back().push_back(
          {line.substr(0, at), at == line.npos ? line : line.substr(at + arrow.size())});
    }
  }
}

struct Mistakes {
  Mistakes(const Substitution& substitution, const Task& task, std::size_t most) {
    Replacing replacing(substitution, effort);
    std::string out;
    for (const LinePair& pair : task) {
      const std::string_view got = replacing.replace_all(pair.before, out) ? out : pair.before;
      if (got == pair.after) continue;
      if (pairs.size() < most) pairs.push_back(pair);
      does_harm |= got != pair.before;
      if (does_harm && pairs.size() == most) break;
    }
  }

  std::vector<LinePair> pairs;
  bool does_harm = false;
};

/// Adds the lesson of one request, if it has a right answer. Returns what the user is shown.
std::optional<Substitution> ask(const Task& task, const Neighbours& neighbours,
                                const Weights& weights, std::vector<Lesson>& lessons) {
  SearchOptions options{{.case_changes = false}, search_margin, search_effort, &weights, true};
  std::vector<Found> found = search(neighbours, options);
  if (found.empty()) return std::nullopt;
  Substitution shown = found.front().substitution;
  const float best = found.front().cost;
  const ByFeature prices = prices_under(neighbours.circumstances(), weights);
  Lesson lesson{neighbours.circumstances()};
  std::vector<LinePair> secret;
  for (bool has_right = false; !found.empty(); found = search(neighbours, options)) {
    std::size_t rank = 0;
    for (const Found& each : found) {
      const Mistakes mistakes(each.substitution, task, 1);
      const bool is_right = mistakes.pairs.empty();
      if (is_right ? each.cost > best + far_fetched : !secret.empty() || ++rank > most_answers)
        continue;
      Answer& answer = lesson.answers.emplace_back();
      answer.is_right = is_right;
      answer.fixed = each.cost - (mistakes.does_harm ? harm_margin : 0);
      for (std::uint16_t i = 0; i < feature_count; ++i) {
        if ((*each.amounts)[i] != 0) answer.amounts.emplace_back(i, (*each.amounts)[i]);
        answer.fixed -= (*each.amounts)[i] * prices[i];
      }
      has_right |= is_right;
    }
    if (has_right) {
      lessons.push_back(std::move(lesson));
      break;
    }
    if (secret.size() == most_secret_pairs || found.front().cost > best + far_fetched) break;
    secret.push_back(Mistakes(found.front().substitution, task, 1).pairs.front());
    options.secret_pairs = secret;
    options.margin = 1;
  }
  return shown;
}

/// The user types what a right pattern matches, in whole words.
void ask_with_part(const Task& task, const Substitution& right, const LinePair& edit,
                   std::span<const std::string_view> lines, const Weights& weights,
                   std::vector<Lesson>& lessons) {
  const std::string_view line = edit.before;
  std::string_view part;
  std::string out;
  Replacing replacing(right, effort);
  replacing.replace_all(line, out, [&](const Match& match, std::string_view) {
    part =
        slice(line, start_of(line, match.whole.begin, true), end_of(line, match.whole.end, true));
  });
  if (part == line || !has_alphanumeric(part) || !replacing.replace_all(part, out) || out == part)
    return;
  const std::array<LinePair, 1> pairs{{{part, out}}};
  ask(task, {pairs, lines, {}, true}, weights, lessons);
}

/// Returns how many pairs it took, or 0.
std::size_t simulate(Task task, const Weights& weights, std::mt19937& random,
                     std::vector<Lesson>& lessons) {
  const auto chance = [&](double share) { return std::bernoulli_distribution(share)(random); };
  const auto any_of = [&](const std::vector<LinePair>& pairs) {
    return pairs[random() % pairs.size()];
  };
  Task edits;
  std::ranges::copy_if(task, std::back_inserter(edits), &LinePair::is_edit);
  const bool is_orderly = !chance(start_anywhere);
  std::vector<LinePair> pairs{any_of(edits)};
  // Another line comes first each time.
  if (is_orderly) {
    std::swap(*std::ranges::find(task, pairs[0].before, &LinePair::before),
              *std::ranges::find_if(task, &LinePair::is_edit));
  }
  const bool is_alone = chance(give_no_document);
  if (!is_alone && edits.size() < task.size() / 2 && chance(edit_once)) {
    std::erase_if(task, [&](const LinePair& pair) {
      return pair.is_edit() && pair.before != pairs[0].before;
    });
  }
  std::vector<std::string_view> lines;
  // An answer should also be right on lines that the document happens to lack.
  const double hidden = is_alone ? 1 : chance(show_half) ? 0.5 : 0;
  for (const LinePair& pair : task) {
    if (!chance(hidden) || (!is_alone && pair.before == pairs[0].before))
      lines.push_back(pair.before);
  }
  std::vector<Preview> previews;
  while (pairs.size() <= most_pairs) {
    std::optional<Substitution> shown = ask(task, {pairs, lines, previews}, weights, lessons);
    if (!shown) break;
    const Mistakes mistakes(*shown, task, chance(correct_anywhere) ? task.size() : 1);
    if (mistakes.pairs.empty()) {
      if (!is_alone && chance(type_a_part))
        ask_with_part(task, *shown, pairs[0], lines, weights, lessons);
      return pairs.size();
    }
    if (hidden > 0 && !is_alone) return most_pairs;
    if (!is_alone) previews.push_back({std::move(*shown), pairs.size()});
    pairs.push_back(any_of(mistakes.pairs));
  }
  return 0;
}

/// The lesson's loss, and its slope by each price.
float loss_of(const Lesson& lesson, const ByFeature& prices, ByFeature& slopes) {
  std::vector<float> shares;
  for (const Answer& answer : lesson.answers) {
    float& cost = shares.emplace_back(answer.fixed);
    for (const auto& [feature, amount] : answer.amounts) cost += prices[feature] * amount;
  }
  const float least = std::ranges::min(shares);
  double all = 0;
  double right = std::numeric_limits<float>::min();
  for (std::size_t i = 0; i < shares.size(); ++i) {
    all += shares[i] = std::exp(least - shares[i]);
    right += lesson.answers[i].is_right ? shares[i] : 0;
  }
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Answer& answer = lesson.answers[i];
    const auto pull = static_cast<float>(shares[i] * ((answer.is_right ? 1 / right : 0) - 1 / all));
    for (const auto& [feature, amount] : answer.amounts) slopes[feature] += pull * amount;
  }
  return static_cast<float>(std::log(all / right));
}

/// By AdaGrad. Returns the mean loss.
float fit(std::vector<Lesson>& lessons, std::size_t rounds, Weights& weights,
          std::mt19937& random) {
  Weights squares{};
  const float share = static_cast<float>(rounds) / static_cast<float>(lessons.size());
  float loss = 0;
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::ranges::shuffle(lessons, random);
    loss = 0;
    for (const Lesson& lesson : lessons) {
      const ByFeature prices = prices_under(lesson.circumstances, weights);
      ByFeature slopes{};
      loss += loss_of(lesson, prices, slopes);
      for (std::size_t k = 0; k < weights.size(); ++k) {
        const float pull = share * (k == Circumstances::always ? decay : decay_in_circumstances);
        for (std::size_t i = 0; i < feature_count; ++i) {
          if (!is_fitted(i)) continue;
          // No price goes below 0.
          const float slope = (prices[i] == 0 ? std::min(slopes[i], 0.0F) : slopes[i]) *
                                  lesson.circumstances.degrees[k] +
                              pull * weights[k][i];
          squares[k][i] += slope * slope;
          weights[k][i] -= step_size * slope / std::sqrt(squares[k][i] + 1);
        }
      }
    }
  }
  return loss / static_cast<float>(lessons.size());
}

void print(const Weights& weights) {
  std::puts(R"(// Written by tools/train_rewrite.
#include "engine/rewrite/features.h"

namespace inferex::rewriting {

std::span<const WeightRow> weight_rows() {
  // clang-format off
  static constexpr auto rows = std::to_array<WeightRow>({)");
  for (std::size_t row = 0; row < priors.size(); ++row) {
    if (!is_fitted(row * variants)) continue;
    std::printf("    {\"%s\"_f, {", std::string(priors[row].name).c_str());
    for (std::size_t i = 0; i < variants * weights.size(); ++i) {
      std::printf("%s%ld",
                  i == 0              ? ""
                  : i % variants == 0 ? ", "
                                      : ",",
                  std::lround(100 * weights[i / variants][row * variants + i % variants]));
    }
    std::puts("}},");
  }
  std::puts(R"(  });
  // clang-format on
  return rows;
}

}  // namespace inferex::rewriting)");
}

void train(std::size_t rounds, const std::vector<Task>& tasks) {
  std::mt19937 random(1);
  Weights weights = fitted_weights();
  std::vector<Lesson> lessons;
  for (std::size_t round = 1; round <= rounds; ++round) {
    std::array<std::size_t, most_pairs + 1> needed{};
    for (const Task& task : tasks) ++needed.at(simulate(task, weights, random, lessons));
    const float loss = fit(lessons, round, weights, random);
    std::fprintf(stderr, "round %zu: of %zu tasks, %zu unsolved and %zu from one pair; loss %.3f\n",
                 round, tasks.size(), needed[0], needed[1], loss);
  }
  print(weights);
}

}  // namespace
}  // namespace inferex::rewriting

int main(int count, char** arguments) try {
  using namespace inferex::rewriting;
  if (count < 3) throw std::runtime_error("usage: train_rewrite ROUNDS TASKS.txt...");
  std::deque<std::string> texts;
  std::vector<Task> tasks;
  for (int i = 2; i < count; ++i) load(arguments[i], texts, tasks);
  train(std::stoul(arguments[1]), tasks);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
