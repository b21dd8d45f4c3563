// Alignments that may explain every edit. One pair's alignment is an equation for each other pair:
// its constants and copies must spell the result, and the copies must lie in order in the line.
// The solutions say where a pattern must have got to at each border of a segment.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "engine/rewrite/align.h"

namespace inferex::rewriting {

/// The begin of the replaced part, the begin and end of each kept segment, and its end.
using Borders = std::vector<std::size_t>;

struct Plan {
  Alignment alignment;
  /// Which of the edits it aligns.
  std::size_t edit = 0;
  Borders borders;
  /// For each edit, the ways to explain it with one match, likeliest first. None if it is left
  /// free to take several.
  std::vector<std::vector<Borders>> ways;
  /// What it pays for that.
  std::optional<Feature> recurrence;
  float cost = 0;

  void charge(Account& account) const {
    alignment.charge(account);
    if (recurrence) account.pay(*recurrence);
  }
};

/// Cheapest first. Only the first `shown` edits are aligned.
[[nodiscard]] std::vector<Plan> plans_for(std::span<const LinePair> edits, std::size_t shown,
                                          const ByFeature& prices, bool case_changes);

}  // namespace inferex::rewriting
