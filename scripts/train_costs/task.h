#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/hypothesis.h"

namespace inferex::train_costs {

/// One row of a suite, and the judge of regexes for it.
class Task {
 public:
  Task(const std::string& json_line, std::string suite);

  /// By the benchmark's rule: 90% of `accept` and none of `reject`, or else the language of
  /// `truth`.
  [[nodiscard]] bool solved_by(const Regex& regex) const;

  /// 0 for a wrong regex. Up to 1 for a right one, less if it is long or takes damaged lines.
  [[nodiscard]] float merit_of(const Regex& regex);

  std::string id;
  std::string suite;
  /// Tasks of one family are too alike to be split between training and testing.
  std::string family;
  Problem problem;
  /// `reference` or `truth`.
  std::optional<Regex> model_answer;
  float weight = 1;

 private:
  void damage_examples();

  std::vector<std::string> accept_;
  std::vector<std::string> reject_;
  std::vector<std::u32string> damaged_;
  std::unordered_map<std::size_t, float> merits_;
};

/// The suite is named after the file.
[[nodiscard]] std::vector<Task> load_suite(const std::string& path);

}  // namespace inferex::train_costs
