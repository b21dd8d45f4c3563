// Suites of tasks, one JSON object a line (tests/data/README.md), and the rule that judges answers.
// The evaluator, the trainers and the benchmarks share them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/template/hypothesis.h"

namespace inferex::tasks {

using Strings = std::vector<std::string>;

struct Task {
  std::string id;
  /// The name of its file, without the extension.
  std::string suite;
  std::string kind;
  /// What Inferex is shown.
  Strings examples;
  Strings negatives;
  std::string description;
  /// Further lines of the format, and near misses.
  Strings accept;
  Strings reject;
  /// `reference` or `truth` as it is written, and as a tree if it can be read as one.
  std::string answer_text;
  std::optional<Regex> answer;
  /// The optimum under the paper's grammar.
  std::optional<double> cost;

  /// The examples and negatives, decoded and sorted.
  [[nodiscard]] Problem problem() const;

  /// Whether it matches the examples and no negative, and also 90% of `accept` and none of
  /// `reject`. A task with no `accept` needs the language of its answer.
  [[nodiscard]] bool solved_by(const Regex& regex) const;
};

/// Throws InputError, which names the file and line.
[[nodiscard]] std::vector<Task> load_suite(const std::string& path);

}  // namespace inferex::tasks
