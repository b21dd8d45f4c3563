#include "tools/train_costs/report.h"

#include <cmath>
#include <map>

#include "engine/dialects/print.h"
#include "engine/model/model.h"
#include "engine/model/ranking.h"
#include "engine/regex/normal_form.h"
#include "tools/tasks/score.h"

namespace inferex::train_costs {
namespace {

constexpr std::size_t shown = 5;

double stated(const Outcome& outcome, const Parameters& parameters) {
  double log_odds = 0;
  for (const auto& [feature, amount] : outcome.confidence)
    log_odds += amount * parameters.values[feature];
  return model::chance_from(log_odds);
}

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

void write_report(std::span<const Outcome> outcomes, const Parameters& calibrated, std::FILE* out) {
  std::map<std::string, tasks::Score> scores;
  for (const Outcome& outcome : outcomes) {
    const tasks::Task& task = *outcome.lesson->task;
    for (const std::string& row : {task.suite, "~" + task.kind})
      scores[row].add(outcome.rank, stated(outcome, calibrated));
  }
  tasks::Score::print_heading(out);
  constexpr int fewest_of_a_kind = 150;
  for (const auto& [row, score] : scores) {
    if (!row.starts_with('~') || (row.size() > 1 && score.tasks >= fewest_of_a_kind))
      score.print(row, out);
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
