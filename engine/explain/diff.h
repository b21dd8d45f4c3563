#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex {

/// The indices from `begin` up to `end`.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  bool operator==(const Stretch&) const = default;
};

/// One sequence has `added` where the other has `removed`.
struct Hunk {
  Stretch added;
  Stretch removed;
};

/// What lies between the members of a longest common subsequence. A very long stretch of
/// differences stays one hunk.
[[nodiscard]] std::vector<Hunk> diff(std::span<const Regex> changed,
                                     std::span<const Regex> original);

}  // namespace inferex
