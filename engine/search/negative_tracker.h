#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/regex/offsets.h"
#include "engine/search/version_space.h"

namespace inferex {

/// Follows the negatives along a path. A state is every position in them that the factors so far
/// can reach, so two paths in one state have the same future.
class NegativeTracker {
 public:
  using State = std::uint32_t;
  /// Every negative has been ruled out.
  static constexpr State clear = 0;

  NegativeTracker(std::span<const std::u32string> negatives, VersionSpace& space);

  [[nodiscard]] State start() const { return start_; }
  [[nodiscard]] State after(State state, FactorId factor);
  [[nodiscard]] bool matches_a_negative(State state) const;

 private:
  State state_of(Offsets offsets);

  VersionSpace& space_;
  std::u32string text_;  // the negatives, each followed by a terminator
  std::map<Offsets, State> states_;
  std::vector<const Offsets*> offsets_;
  std::unordered_map<std::uint64_t, State> transitions_;
  State start_ = clear;
};

}  // namespace inferex
