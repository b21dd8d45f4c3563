// Runs a rule as a user's program would: its printed text, on a real engine.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/extract/place.h"
#include "engine/extract/rule.h"

namespace inferex::extraction {

/// Throws LimitError or Cancelled.
[[nodiscard]] std::vector<Place> values_of(const Rule& rule,
                                           std::span<const std::string_view> lines,
                                           const Script& script, Form form);

/// Whether the rule has a word boundary at an end that `settle_guards` may change.
[[nodiscard]] bool has_guards(const Rule& rule);

/// Gives the rule's two ends the boundaries that these lines call for, and returns its values.
/// `user=` needs none unless they hold `superuser=`, and with `may_drop` it loses the one it has.
[[nodiscard]] std::vector<Place> settle_guards(Rule& rule, std::span<const std::string_view> lines,
                                               const Script& script, bool may_drop);

}  // namespace inferex::extraction
