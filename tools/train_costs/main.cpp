// Fits the full grammar's weights. docs/inference.md gives the command and the method.
#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>
#include <map>

#include "tools/train_costs/fit.h"
#include "tools/train_costs/report.h"

namespace inferex::train_costs {
namespace {

struct Options {
  std::vector<std::string> real_suites;
  std::vector<std::string> invented_suites;
  std::string output;
  std::string answers;
  std::size_t folds = 5;
  int rounds = 7;
};

void run(const Options& options) {
  std::vector<Task> tasks;
  const auto load = [&](const std::vector<std::string>& paths, float weight) {
    for (const std::string& path : paths) {
      for (Task& task : load_suite(path)) tasks.emplace_back(std::move(task)).weight = weight;
    }
  };
  load(options.real_suites, 2.5F);
  load(options.invented_suites, 1);
  std::map<std::string, std::size_t> families;
  for (const Task& task : tasks) families.try_emplace(task.family, families.size());
  // Users also give a negative, or only a line or two, and the suites show that only in lessons.
  std::vector<Task> variants;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const std::size_t kind = i % 4;
    if (auto variant = kind == 0 ? tasks[i].with_a_negative(i) : tasks[i].with_examples(kind)) {
      variants.push_back(std::move(*variant));
    }
  }
  const auto fold_of = [&](const Task& task) { return families.at(task.family) % options.folds; };
  const auto fit_without = [&](std::size_t fold) {
    std::vector<Task*> training;
    for (std::vector<Task>* some : {&tasks, &variants}) {
      for (Task& task : *some) {
        if (fold_of(task) != fold) training.push_back(&task);
      }
    }
    return fit(training, options.rounds);
  };

  std::vector<Parameters> fold_parameters;
  std::vector<Outcome> outcomes;
  for (std::size_t fold = 0; fold < options.folds; ++fold) {
    const auto weights = fold_parameters.emplace_back(fit_without(fold)).folded();
    for (const Task& task : tasks) {
      if (fold_of(task) == fold) outcomes.push_back(observe(task, *weights, fold));
    }
  }
  Report report;
  std::ofstream answers(options.answers);
  for (std::size_t fold = 0; fold < options.folds; ++fold) {
    calibrate(fold_parameters[fold], outcomes, fold);
    const auto weights = fold_parameters[fold].folded();
    for (const Task& task : tasks) {
      if (fold_of(task) == fold) report.score(task, *weights, answers ? &answers : nullptr);
    }
  }
  report.write(std::cout);
  if (options.output.empty()) return;
  Parameters parameters = fit_without(options.folds);
  calibrate(parameters, outcomes, options.folds);
  std::ofstream output(options.output);
  parameters.write(output);
}

}  // namespace
}  // namespace inferex::train_costs

int main(int argc, char** argv) try {
  inferex::train_costs::Options options;
  CLI::App app("Cross-validates the full grammar's cost model, then fits it on every task.");
  app.add_option("--real", options.real_suites, "Suites of real text or by real people");
  app.add_option("--invented", options.invented_suites,
                 "Model-labelled or simulated suites, which count for less");
  app.add_option("--output", options.output, "Where to write the weights");
  app.add_option("--answers", options.answers,
                 "Where to list each held-out task's answer and rank");
  app.add_option("--folds", options.folds)->check(CLI::Range(2, 20));
  app.add_option("--rounds", options.rounds, "Searches of each task during one fit");
  CLI11_PARSE(app, argc, argv);
  inferex::train_costs::run(options);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
