// Widens a hypothesis to take more lines, with no new search.
#pragma once

#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/candidates/evidence.h"
#include "engine/template/hypothesis.h"

namespace inferex {

struct Widening {
  Hypothesis hypothesis;
  /// The lines that have the original's skeleton but that it does not match.
  std::vector<std::string_view> near_lines;
};

/// Takes in the lines that only a count, a class or a word or two kept out, as far as that admits
/// no negative and no unrelated line. Nothing when there are none.
[[nodiscard]] std::optional<Widening> widen_to_similar(const Hypothesis& hypothesis, Lines context,
                                                       const LineCheck& negatives,
                                                       const std::stop_token& stop);

/// Refits counts and classes to every example. Where that is not enough, a format keeps the start
/// that its lines share and ends in free text. Out of budget, the result still misses some.
[[nodiscard]] Hypothesis stretch_over(const Hypothesis& hypothesis, LineCheck& examples,
                                      const std::stop_token& stop);

}  // namespace inferex
