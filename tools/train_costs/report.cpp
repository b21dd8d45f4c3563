#include "tools/train_costs/report.h"

#include <cmath>
#include <iomanip>
#include <map>

#include "engine/dialects/print.h"
#include "engine/model/ranking.h"
#include "engine/regex/normal_form.h"

namespace inferex::train_costs {
namespace {

constexpr std::size_t shown = 5;
constexpr double sure = 0.7;

double stated(const Outcome& outcome, const Parameters& parameters) {
  double log_odds = 0;
  for (const auto& [feature, amount] : outcome.confidence)
    log_odds += amount * parameters.values[feature];
  return 1 / (1 + std::exp(-log_odds));
}

struct Tally {
  double tasks = 0;
  double first = 0;
  double among_five = 0;
  double sure = 0;
  double sure_and_right = 0;
};

}  // namespace

Outcome observe(const Lesson& lesson, const model::Model& model) {
  model::Workspace workspace(lesson.problem, model);
  model::Ranking ranking(workspace);
  Outcome outcome{&lesson};
  if (ranking.leaders().empty()) return outcome;
  const model::Terms confidence = ranking.confidence();
  outcome.confidence.assign(confidence.all().begin(), confidence.all().end());
  outcome.first = ranking.leaders()[0].regex();
  const std::vector<model::Reading> readings = ranking.readings(shown);
  for (std::size_t i = 0; i < readings.size() && outcome.rank == 0; ++i) {
    if (lesson.task->solved_by(readings[i].regex())) outcome.rank = i + 1;
  }
  return outcome;
}

void calibrate(Parameters& parameters, std::span<const Outcome> outcomes) {
  constexpr int steps = 600;
  constexpr float rate = 0.3F;
  constexpr float precision = 2;
  const model::FeatureId first = model::feature(model::Family::sure_by_samples);
  const model::FeatureId another = model::feature(model::Family::sure_of_another);
  std::vector<float> squares(another, 1);
  std::fill(&parameters.values[first], &parameters.values[another], 0.F);
  for (int step = 0; step < steps; ++step) {
    std::vector<float> gradient(another);
    for (const Outcome& outcome : outcomes) {
      const auto error =
          static_cast<float>(stated(outcome, parameters) - (outcome.rank == 1 ? 1 : 0));
      for (const auto& [feature, amount] : outcome.confidence)
        gradient[feature] += outcome.lesson->weight * error * amount;
    }
    for (std::size_t i = first; i < another; ++i) {
      gradient[i] += precision * parameters.values[i];
      squares[i] += gradient[i] * gradient[i];
      parameters.values[i] -= rate * gradient[i] / std::sqrt(squares[i]);
    }
  }
  const auto count = [&](auto holds) {
    return 1.F + static_cast<float>(std::ranges::count_if(outcomes, holds, &Outcome::rank));
  };
  parameters.values[another] = std::log(count([](std::size_t rank) { return rank > 1; }) /
                                        count([](std::size_t rank) { return rank == 0; }));
}

void write_report(std::span<const Outcome> outcomes, const Parameters& calibrated,
                  std::ostream& out) {
  std::map<std::string, Tally> tallies;
  for (const Outcome& outcome : outcomes) {
    const tasks::Task& task = *outcome.lesson->task;
    const double is_sure = stated(outcome, calibrated) >= sure ? 1 : 0;
    const double is_right = outcome.rank == 1 ? 1 : 0;
    for (const std::string& row : {task.suite, "~" + task.kind}) {
      Tally& tally = tallies[row];
      tally = {tally.tasks + 1, tally.first + is_right,
               tally.among_five + (outcome.rank > 0 ? 1 : 0), tally.sure + is_sure,
               tally.sure_and_right + is_sure * is_right};
    }
  }
  out << "| Suite, or ~kind | Tasks | First | Among five | Stated at 70% | Of those, right "
         "|\n|---|---|---|---|---|---|\n"
      << std::fixed << std::setprecision(1);
  constexpr double fewest_of_a_kind = 150;
  for (const auto& [row, tally] : tallies) {
    if (row.starts_with('~') && (row.size() == 1 || tally.tasks < fewest_of_a_kind)) continue;
    out << "| " << row << " | " << std::lround(tally.tasks) << " | "
        << 100 * tally.first / tally.tasks << " | " << 100 * tally.among_five / tally.tasks << " | "
        << 100 * tally.sure / tally.tasks << " | "
        << 100 * tally.sure_and_right / std::max(tally.sure, 1.0) << " |\n";
  }
}

void write_misses(std::span<const Outcome> outcomes, std::ostream& out) {
  for (const Outcome& outcome : outcomes) {
    if (outcome.rank == 1) continue;
    const tasks::Task& task = *outcome.lesson->task;
    out << task.suite << '\t' << task.id << '\t' << outcome.rank << '\t';
    try {
      out << print(normal_form(outcome.first), {.anchors = false}).text << '\n';
    } catch (const Inexpressible& error) {
      out << error.what() << '\n';
    }
  }
}

}  // namespace inferex::train_costs
