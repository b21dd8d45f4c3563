#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::english {

struct Task {
  std::string description;
  /// As the suite wrote it, and parsed.
  std::string truth_text;
  Regex truth;
  std::vector<std::u32string> samples, negatives;
};

using Suite = std::vector<Task>;

[[nodiscard]] Task task_of(std::string description, std::string truth);

/// Throws InputError.
[[nodiscard]] std::string read_file(const std::string& path);
/// Reads JSON lines with `description`, `truth`, and perhaps `examples` and `negatives`.
[[nodiscard]] Suite read_suite(const std::string& path);

struct Fold {
  Suite training;
  Suite held_out;
};

/// Holds out every `count`th task, starting at `index`.
[[nodiscard]] Fold fold_of(const Suite& suite, std::size_t index, std::size_t count);

}  // namespace inferex::english
