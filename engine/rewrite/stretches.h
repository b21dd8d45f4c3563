// A beam search for the ways to write an edited line as copies from the old one and constant text.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rewrite/rewrite.h"

namespace inferex::rewriting {

/// A stretch of the result. A constant has `from == constant`.
struct Stretch {
  static constexpr std::size_t constant = std::string_view::npos;

  std::size_t at = 0;
  std::size_t size = 0;
  std::size_t from = constant;
  Substitution::Case letter_case = Substitution::Case::kept;
  /// Of the alignment up to here.
  float cost = 0;

  [[nodiscard]] bool is_copy() const { return from != constant; }
  [[nodiscard]] std::size_t to() const { return from + size; }
};

/// The likeliest. Each starts with a copy of the line's start and ends with a copy of its end, and
/// either may be empty. Constant text is written wherever the pattern matches, so the result of
/// each edit among `all` must hold it.
[[nodiscard]] std::vector<std::vector<Stretch>> stretches_of(const LinePair& pair,
                                                             std::span<const LinePair> all,
                                                             bool case_changes);

}  // namespace inferex::rewriting
