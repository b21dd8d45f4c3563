// Scores `infer` itself on suites of tasks, and fails below the floors that it is given.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/infer/infer.h"
#include "engine/pcre/pcre.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "tools/tasks/score.h"
#include "tools/tasks/task.h"

namespace inferex::tasks {
namespace {

struct Options {
  std::vector<std::string> suites;
  bool misses = false;
  bool without_description = false;
  int questions = 0;
  double min_first = 0;
  double min_five = 0;
  double min_sure_right = 0;
};

Result infer_once(const Task& task, bool ask) {
  const std::vector<std::string_view> examples(task.examples.begin(), task.examples.end());
  const std::vector<std::string_view> negatives(task.negatives.begin(), task.negatives.end());
  try {
    return infer({.examples = examples,
                  .negatives = negatives,
                  .description = task.description,
                  .print = {.dialect = Dialect::pcre},
                  .ask = ask});
  } catch (const InputError&) {
    return {};
  } catch (const LimitError&) {
    return {};
  }
}

/// Answers each question as the task's own regex would, and adds the string to the task.
Result infer_with_questions(Task& task, int questions) {
  for (;; --questions) {
    Result result = infer_once(task, questions > 0 && !task.answer_text.empty());
    if (!result.question) return result;
    const std::string& text = *result.question;
    const bool is_wanted = task.answer ? Matcher(*task.answer).matches(text)
                                       : Pcre("^(?:" + task.answer_text + ")\\z").matches(text);
    (is_wanted ? task.examples : task.negatives).push_back(text);
  }
}

bool is_sound(const Candidate& candidate, const Task& task) {
  try {
    const Pcre pattern(candidate.pattern.text);
    return pattern.count(task.examples) == task.examples.size() &&
           pattern.count(task.negatives) == 0;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void print_miss(const Task& task, const Result& result) {
  std::string shown = task.description.empty() ? "" : " " + excerpt(task.description);
  for (const std::string& line : task.examples) shown += " " + excerpt(line);
  for (const std::string& line : task.negatives) shown += " not " + excerpt(line);
  std::printf("%s:%s\n  got  %s\n  want %s\n", task.id.c_str(), shown.c_str(),
              result.candidates.empty() ? "nothing" : result.candidates[0].pattern.text.c_str(),
              task.answer_text.c_str());
}

/// Counts the tasks with an unsound candidate too.
Score score_suites(const Options& options, int& unsound) {
  Score::print_heading(stdout);
  Score total;
  for (const std::string& path : options.suites) {
    std::vector<Task> tasks = load_suite(path);
    Score score;
    for (Task& task : tasks) {
      if (options.without_description) task.description.clear();
      const Result result = infer_with_questions(task, options.questions);
      const auto& candidates = result.candidates;
      const auto right = std::ranges::find_if(
          candidates, [&](const Candidate& each) { return task.solved_by(language_of(each)); });
      const auto rank =
          static_cast<std::size_t>(right == candidates.end() ? 0 : right - candidates.begin() + 1);
      const bool sound = std::ranges::all_of(
          candidates, [&](const Candidate& each) { return is_sound(each, task); });
      const double stated = candidates.empty() ? 0 : candidates[0].hypothesis.probability;
      score.add(rank, stated);
      total.add(rank, stated);
      unsound += sound ? 0 : 1;
      if (options.misses && (rank != 1 || !sound)) print_miss(task, result);
    }
    score.print(tasks.front().suite, stdout);
  }
  if (options.suites.size() > 1) total.print("All", stdout);
  return total;
}

bool meets_floors(const Score& total, const Options& options) {
  const auto meets = [](const char* name, double figure, double floor) {
    if (figure < floor) std::printf("%s is %.1f, below the floor of %.1f\n", name, figure, floor);
    return figure >= floor;
  };
  return meets("First", Score::percent(total.first, total.tasks), options.min_first) &&
         meets("Among five", Score::percent(total.five, total.tasks), options.min_five) &&
         meets("Right of those", Score::percent(total.sure_right, total.sure),
               options.min_sure_right);
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Scores inference. Exits with 1 below a floor, or if any candidate is unsound.");
  app.add_option("SUITE", options.suites, "Tasks, one JSON object a line")->required();
  app.add_flag("--misses", options.misses, "Print each task that the first candidate misses");
  app.add_flag("--without-description", options.without_description, "Show only the strings");
  app.add_option("--questions", options.questions, "Answer up to this many questions first");
  app.add_option("--min-first", options.min_first, "A floor, in percent of all the tasks");
  app.add_option("--min-five", options.min_five, "The same, for any of five candidates");
  app.add_option("--min-sure-right", options.min_sure_right, "The same, of those stated at 70%");
  CLI11_PARSE(app, argc, argv);
  int unsound = 0;
  const Score total = score_suites(options, unsound);
  std::printf("Tasks with an unsound candidate: %d\n", unsound);
  return meets_floors(total, options) && unsound == 0 ? 0 : 1;
}

}  // namespace
}  // namespace inferex::tasks

int main(int argc, char** argv) try {
  return inferex::tasks::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "evaluate: %s\n", error.what());
  return 2;
}
