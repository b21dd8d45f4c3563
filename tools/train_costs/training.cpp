#include "tools/train_costs/training.h"

#include <algorithm>
#include <ctime>
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>

#include "tools/train_costs/report.h"

namespace inferex::train_costs {
namespace {

struct Round {
  /// Every so many lessons are searched.
  std::size_t stride;
  float slack;
};

/// The first search knows nothing and must keep most paths, which only a few tasks can afford.
constexpr std::array warm_up{Round{40, 8}, Round{7, 5}};
constexpr Round full_round{1, 4};

/// Calls `work` with each index. The lessons of one task stay on one thread.
template <typename Work>
void in_parallel(std::span<const Lesson> lessons, std::size_t thread_count, Work work) {
  const auto share = [&](std::size_t which) {
    for (std::size_t i = 0, task = 0; i < lessons.size(); ++i) {
      task += i > 0 && lessons[i].task != lessons[i - 1].task ? 1 : 0;
      if (task % thread_count == which) work(i);
    }
  };
  std::vector<std::jthread> threads;
  threads.reserve(thread_count);
  for (std::size_t which = 0; which < thread_count; ++which) threads.emplace_back(share, which);
}

std::string event_of(const std::string& id) {
  return id.ends_with("-run") || id.ends_with("-spread") ? id.substr(0, id.rfind('-')) : id;
}

class Training {
 public:
  explicit Training(const Options& options) : options_(options) {
    std::size_t source = 0;
    for (const std::string& suite : options.written) load(suite, source++);
    for (const std::string& suite : options.split) load(suite, std::nullopt);
    for (const std::string& suite : options.alone) load(suite, std::nullopt, true);
  }

  void run() {
    Parameters parameters = options_.starts_from_shipped ? Parameters(model::fitted_model())
                                                         : Parameters::initial(random_);
    std::vector<Round> rounds(options_.rounds, full_round);
    if (!options_.starts_from_shipped)
      rounds.insert(rounds.begin(), warm_up.begin(), warm_up.end());
    for (const Round& round : rounds) {
      const auto start = std::clock();
      search(parameters, round);
      const auto searched = std::clock();
      Schedule schedule = options_.schedule;
      if (round.stride > 1) schedule.hopeless = 0;
      parameters = descend(parameters, exercises_without(options_.folds), schedule, random_);
      std::cerr << "Searched for " << (searched - start) / CLOCKS_PER_SEC << " s and fitted for "
                << (std::clock() - searched) / CLOCKS_PER_SEC << " s.\n";
      write(parameters);
      for (const std::string& suite : options_.held_out)
        write_report(observe_suite(suite, parameters), parameters, stderr);
    }
    const std::vector<Outcome> outcomes = cross_validate();
    if (!outcomes.empty()) {
      calibrate(parameters, outcomes);
      write_report(outcomes, parameters, stdout);
      std::ofstream misses(options_.misses);
      write_misses(outcomes, misses);
    }
    write(parameters);
  }

 private:
  void write(const Parameters& parameters) const {
    std::ofstream output(options_.output);
    parameters.write(output);
  }

  void load(const std::string& suite, std::optional<std::size_t> source, bool is_alone = false) {
    const std::size_t colon = suite.rfind(':');
    const float weight = colon == std::string::npos ? 1 : std::stof(suite.substr(colon + 1));
    std::map<std::string, std::size_t> families;
    for (tasks::Task& task : suites_.emplace_back(tasks::load_suite(suite.substr(0, colon)))) {
      if (is_alone) {
        task.suite += ", samples alone";
        task.reject.insert(task.reject.end(), task.negatives.begin(), task.negatives.end());
        task.negatives.clear();
      }
      // Tasks with one answer, or the two of one log event (EVENT-run, EVENT-spread), stay
      // together.
      const std::string family = task.answer_text.empty() ? event_of(task.id) : task.answer_text;
      const std::size_t number = families.try_emplace(family, families.size()).first->second;
      fold_of_[&task] = source.value_or(number) % std::max<std::size_t>(options_.folds, 1) +
                        (options_.folds == 0 ? 1 : 0);
      add_lessons(task, weight, random_, lessons_);
    }
  }

  void search(const Parameters& parameters, const Round& round) {
    const Snapshot snapshot(parameters);
    const auto seed = random_();
    exercises_.resize(lessons_.size());
    in_parallel(lessons_, options_.threads, [&](std::size_t i) {
      Random random(seed + i);
      if (i % round.stride == 0)
        exercises_[i] = explore(lessons_[i], snapshot.model(), round.slack, random);
    });
  }

  [[nodiscard]] std::vector<const Exercise*> exercises_without(std::size_t fold) const {
    std::vector<const Exercise*> kept;
    for (const std::vector<Exercise>& some : exercises_) {
      for (const Exercise& exercise : some) {
        if (fold_of_.at(exercise.lesson->task) != fold) kept.push_back(&exercise);
      }
    }
    return kept;
  }

  std::vector<Outcome> observe_suite(const std::string& suite, const Parameters& parameters) {
    const Snapshot snapshot(parameters);
    std::vector<Outcome> outcomes;
    for (const tasks::Task& task : suites_.emplace_back(tasks::load_suite(suite))) {
      outcomes.push_back(observe(scored_.emplace_back(&task, task.problem()), snapshot.model()));
    }
    return outcomes;
  }

  /// Each fold starts afresh, on the last round's exercises.
  std::vector<Outcome> cross_validate() {
    std::vector<Outcome> outcomes(options_.folds == 0 ? 0 : lessons_.size());
    std::vector<Parameters> fitted(options_.folds);
    {
      Schedule schedule = options_.schedule;
      schedule.epochs *= 2;
      std::vector<std::jthread> threads;
      threads.reserve(options_.folds);
      for (std::size_t fold = 0; fold < options_.folds; ++fold) {
        threads.emplace_back([this, &fitted, schedule, fold] {
          Random random(fold);
          fitted[fold] =
              descend(Parameters::initial(random), exercises_without(fold), schedule, random);
        });
      }
    }
    for (std::size_t fold = 0; fold < options_.folds; ++fold) {
      const Snapshot snapshot(fitted[fold]);
      in_parallel(lessons_, options_.threads, [&](std::size_t i) {
        const bool is_variant = i > 0 && lessons_[i].task == lessons_[i - 1].task;
        if (!is_variant && fold_of_.at(lessons_[i].task) == fold)
          outcomes[i] = observe(lessons_[i], snapshot.model());
      });
    }
    std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.lesson == nullptr; });
    return outcomes;
  }

  const Options& options_;
  Random random_{1};
  std::deque<std::vector<tasks::Task>> suites_;
  std::map<const tasks::Task*, std::size_t> fold_of_;
  std::vector<Lesson> lessons_;
  std::deque<Lesson> scored_;
  std::vector<std::vector<Exercise>> exercises_;
};

}  // namespace

void train(const Options& options) { Training(options).run(); }

}  // namespace inferex::train_costs
