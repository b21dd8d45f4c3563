#include "tools/train_costs/report.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

#include "engine/dialects/print.h"
#include "engine/model/synthesize.h"
#include "engine/regex/normal_form.h"

namespace inferex::train_costs {

void Report::score(const Task& task, const full::Weights& weights, std::ostream* answers) {
  std::vector<Hypothesis> ranked = full::synthesize(task.problem, weights).ranked;
  ranked.resize(std::min<std::size_t>(ranked.size(), 5));
  const auto right = std::find_if(ranked.begin(), ranked.end(), [&](const Hypothesis& hypothesis) {
    return task.solved_by(hypothesis.regex);
  });
  Tally& tally = suites_[task.suite];
  ++tally.tasks;
  tally.first += right == ranked.begin() ? 1 : 0;
  tally.among_five += right != ranked.end() ? 1 : 0;
  Band& band = bands_[std::lround(5 * ranked[0].probability)];
  ++band.tasks;
  band.stated += ranked[0].probability;
  band.right += right == ranked.begin() ? 1 : 0;
  if (answers == nullptr) return;
  *answers << task.suite << '\t' << task.id << '\t'
           << (right == ranked.end() ? 0 : right - ranked.begin() + 1) << '\t'
           << print(normal_form(ranked[0].regex), {.anchors = false}).text << '\n';
}

void Report::write(std::ostream& out) const {
  out << "| Suite | Tasks | First | Among five |\n|---|---|---|---|\n"
      << std::fixed << std::setprecision(1);
  for (const auto& [suite, tally] : suites_) {
    out << "| " << suite << " | " << tally.tasks << " | " << 100.0 * tally.first / tally.tasks
        << " | " << 100.0 * tally.among_five / tally.tasks << " |\n";
  }
  out << "\n| Stated, mean | Tasks | Right |\n|---|---|---|\n";
  for (const auto& [fifths, band] : bands_) {
    out << "| " << 100 * band.stated / band.tasks << " | " << band.tasks << " | "
        << 100.0 * band.right / band.tasks << " |\n";
  }
}

}  // namespace inferex::train_costs
