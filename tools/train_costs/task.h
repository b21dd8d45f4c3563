#pragma once

#include <optional>

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/template/hypothesis.h"

namespace inferex::train_costs {

/// One row of a suite, and the judge of regexes for it.
class Task {
 public:
  Task(const std::string& json_line, std::string suite);

  /// By the benchmark's rule: 90% of `accept` and none of `reject`, or else the language of
  /// `truth`.
  [[nodiscard]] bool solved_by(const Regex& regex) const;

  struct Verdict {
    bool right = false;
    /// Up to 1. Far less if the regex is wrong; less if it is long, or unlike the model answer.
    float merit = 0;
  };
  [[nodiscard]] Verdict judge(const Regex& regex);

  /// Its examples were written to convey `truth`.
  [[nodiscard]] bool is_lesson() const { return accept_.empty(); }
  [[nodiscard]] std::span<const std::u32string> rejects() const { return reject_; }

  /// The same task with one of its `reject` lines shown as a negative.
  [[nodiscard]] std::optional<Task> with_a_negative(std::size_t choice) const;
  /// The same task with only a few of its examples shown.
  [[nodiscard]] std::optional<Task> with_examples(std::size_t count) const;

  std::string id;
  std::string suite;
  /// Tasks of one family are too alike to be split between training and testing.
  std::string family;
  Problem problem;
  /// `reference` or `truth`.
  std::optional<Regex> model_answer;
  float weight = 1;

 private:
  void add_probes(const std::u32string& example);

  std::vector<std::u32string> accept_;
  std::vector<std::u32string> reject_;
  /// Examples with one token changed, which a good answer would take, and which it would not.
  std::vector<std::u32string> fair_;
  std::vector<std::u32string> damaged_;
  std::unordered_map<std::size_t, Verdict> verdicts_;
};

/// The suite is named after the file.
[[nodiscard]] std::vector<Task> load_suite(const std::string& path);

}  // namespace inferex::train_costs
