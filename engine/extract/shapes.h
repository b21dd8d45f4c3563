#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::extraction {

struct Shape {
  Regex regex;
  float cost = 0;
};

/// The texts as runs between their punctuation, from fine to coarse: `INFRA-\d+`, `[A-Z]{5}-\d{4}`,
/// `[A-Z]+-\d+`, `\w+-\d+`. Texts that are built differently get a branch each. None may be empty.
[[nodiscard]] std::vector<Shape> shapes_of(std::span<const std::u32string> texts);

}  // namespace inferex::extraction
