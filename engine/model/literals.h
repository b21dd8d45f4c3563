// Factors that repeat the examples' own text.
#pragma once

#include "engine/model/frontier.h"

namespace inferex::full {

/// How much of the shared text one literal takes: up to the next place where a field may begin.
/// Every literal ends at such a place, so a regex has one path however its constants are split.
[[nodiscard]] Position literal_length(const Frontier& frontier);

/// For a column whose values are all the same.
void offer_literal(const Offers& offers);

/// For a column with a few different values.
void offer_choice(const Offers& offers);

[[nodiscard]] Token token_at(const Value& value, Position start);

}  // namespace inferex::full
