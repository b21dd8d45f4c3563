// A lesson is a task as the trainer sees it: what is shown, and what tells a good answer from a
// bad.
#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "engine/pcre/pcre.h"
#include "tools/tasks/task.h"

namespace inferex::train_costs {

using Lines = std::vector<std::u32string>;
using Random = std::mt19937;

/// A sample with one character replaced, and whether the task's answer takes it. A path is faulted
/// for each probe on which the factor that holds the character disagrees.
struct Probe {
  std::size_t sample;
  std::uint32_t at;
  std::u32string replacement;
  bool is_wanted;
  /// A mark that is lost, doubled or changed says more about structure than a letter does.
  bool is_of_a_mark = false;
};

struct Lesson {
  /// How each round changes what is shown, as a user would on seeing the current answer.
  enum class Reply : std::uint8_t { none, marks_a_negative, answers_questions };

  const tasks::Task* task;
  Problem problem;
  Lines accept;
  Lines reject;
  float weight = 1;
  Reply reply = Reply::none;
  /// The task's answer on a real engine, since it may hold lookaheads. One thread may use it.
  std::shared_ptr<Pcre> answer;

  [[nodiscard]] bool wants(std::u32string_view line) const;
  [[nodiscard]] std::vector<Probe> probes() const;
  /// In nats, for missing this many of `accept` and matching this many of `reject`.
  [[nodiscard]] float fault(std::size_t missed, std::size_t leaked) const;
};

/// The task itself, and the same with other numbers of samples, or with replies.
void add_lessons(const tasks::Task& task, float weight, Random& random,
                 std::vector<Lesson>& lessons);

/// In nats: a longer regex is a little worse.
[[nodiscard]] float fault_of_length(const Regex& regex);

}  // namespace inferex::train_costs
