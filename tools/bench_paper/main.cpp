// The paper's comparisons, as one Markdown table per suite. docs/paper.md describes the input.
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "engine/automata/compare.h"
#include "engine/paper/solve.h"
#include "engine/text/errors.h"
#include "tools/tasks/task.h"

namespace inferex {
namespace {

using tasks::Task;

struct Setting {
  std::string name;
  Search search;
  std::size_t beam = 0;
  std::size_t top = 1;
  paper::Weights weights;
};

struct Totals {
  std::size_t finished = 0;
  std::size_t proved = 0;
  std::size_t right = 0;
  double milliseconds = 0;
  double slowest = 0;
  double megabytes = 0;
  double most_megabytes = 0;
  paper::Effort effort;
};

std::vector<Setting> settings_for(const Task& task) {
  std::vector<Setting> settings = {{"VSA", Search::vsa},
                                   {"A*", Search::astar},
                                   {"A*, top 5", Search::astar, 0, 5},
                                   {"auto", Search::automatic},
                                   {"auto, top 5", Search::automatic, 0, 5}};
  const bool judged = task.cost || task.answer;
  for (const std::size_t beam : {1, 2, 5, 10, 20, 50}) {
    if (judged || beam == 5)
      settings.push_back({"Beam " + std::to_string(beam), Search::beam, beam});
  }
  if (task.answer) {
    settings.push_back({"A*, simplicity only", Search::astar, 0, 1, {.specificity = 0}});
    settings.push_back({"A*, specificity only", Search::astar, 0, 1, {.simplicity = 0}});
  }
  return settings;
}

bool is_right(const Hypothesis& first, const Task& task) {
  if (task.cost) return std::abs(first.cost - *task.cost) <= 1e-4;
  return task.answer && same_language(first.regex, *task.answer);
}

std::optional<paper::Solution> try_to_solve(const Task& task, const Setting& setting) {
  try {
    return paper::solve({.examples = task.problem().examples,
                         .top = setting.top,
                         .search = setting.search,
                         .beam = setting.beam},
                        setting.weights);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

/// The most memory that was resident since the last call.
double take_peak_megabytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kilobytes = 0;
  status >> kilobytes;
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  return kilobytes / 1024;
}

void measure(const Task& task, const Setting& setting, Totals& totals) {
  take_peak_megabytes();
  const double resting = take_peak_megabytes();
  const std::clock_t start = std::clock();
  const std::optional<paper::Solution> solution = try_to_solve(task, setting);
  const double milliseconds = 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const double megabytes = std::max(0.0, take_peak_megabytes() - resting);
  totals.milliseconds += milliseconds;
  totals.slowest = std::max(totals.slowest, milliseconds);
  totals.megabytes += megabytes;
  totals.most_megabytes = std::max(totals.most_megabytes, megabytes);
  if (!solution) return;
  ++totals.finished;
  if (solution->hypotheses.optimal && solution->hypotheses.notes.empty()) ++totals.proved;
  if (is_right(solution->hypotheses.ranked.at(0), task)) ++totals.right;
  totals.effort.expanded += solution->effort.expanded;
  totals.effort.edges += solution->effort.edges;
}

void report(const std::string& path) {
  const std::vector<Task> tasks = tasks::load_suite(path);
  std::printf("\n%s: %zu tasks\n\n", path.c_str(), tasks.size());
  std::puts(
      "| Search | Finished | Proved | Right | Total ms | Slowest ms | Mean MB | Most MB "
      "| Mean nodes | Mean edges |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const Setting& setting : settings_for(tasks.front())) {
    Totals totals;
    for (const Task& task : tasks) measure(task, setting, totals);
    const std::size_t finished = std::max<std::size_t>(totals.finished, 1);
    std::printf("| %s | %zu | %zu | %zu | %.0f | %.1f | %.2f | %.1f | %zu | %zu |\n",
                setting.name.c_str(), totals.finished, totals.proved, totals.right,
                totals.milliseconds, totals.slowest,
                totals.megabytes / static_cast<double>(tasks.size()), totals.most_megabytes,
                totals.effort.expanded / finished, totals.effort.edges / finished);
  }
}

}  // namespace
}  // namespace inferex

int main(int argc, char** argv) try {
  if (argc < 2) throw inferex::InputError("usage: bench_paper SUITE.jsonl...");
  for (int i = 1; i < argc; ++i) inferex::report(argv[i]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_paper: %s\n", error.what());
  return 2;
}
