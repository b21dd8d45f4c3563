#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/english/interpret.h"

namespace inferex::english {

struct Task {
  std::string description;
  /// As the suite wrote it, and parsed.
  std::string truth_text;
  Regex truth;
  std::vector<std::u32string> samples, negatives;
  /// If there are any, a regex must match nine in ten of the first and none of the second.
  std::vector<std::u32string> accept, reject;
};

using Suite = std::vector<Task>;

/// With the task's samples, and the engine's model of them.
[[nodiscard]] Query query_of(const Task& task);

/// In `truth`, an empty capture stands for the format of that id, with `_` for `-`.
/// After "term ", it is a term as the lexicon writes them.
[[nodiscard]] Task task_of(std::string description, std::string truth);

/// Throws InputError.
[[nodiscard]] std::string read_file(const std::string& path);
/// Reads JSON lines with `description`, perhaps `examples` and `negatives`, and one of: `truth`;
/// `accept` and `reject`; a `reference` to draw those from. A reference that is not regular is
/// skipped.
[[nodiscard]] Suite read_suite(const std::string& path);

struct Fold {
  Suite training;
  Suite held_out;
};

/// Holds out every `count`th task, starting at `index`.
[[nodiscard]] Fold fold_of(const Suite& suite, std::size_t index, std::size_t count);

}  // namespace inferex::english
