// The difference between two texts, as the edits that turn one into the other.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace inferex {

/// Replaces the code points from `start` to `end`.
struct Edit {
  std::size_t start = 0;
  std::size_t end = 0;
  std::u32string text;
  bool operator==(const Edit&) const = default;
};

/// Few and short edits, in order and apart. None parts a backslash from the character after it.
[[nodiscard]] std::vector<Edit> edits_between(std::u32string_view before,
                                              std::u32string_view after);

}  // namespace inferex
