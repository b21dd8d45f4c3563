// Regexes for ranges of whole numbers. Bounds that make no range give `Regex::nothing()`.
#pragma once

#include <string_view>

#include "engine/regex/regex.h"

namespace inferex {

/// The whole numbers from `low` to `high`. They are padded with zeros if `low` is, as in 00 to 59.
[[nodiscard]] Regex numbers_between(std::string_view low, std::string_view high);
/// The same with no upper bound.
[[nodiscard]] Regex numbers_from(std::string_view low);
/// The numbers from `low` to `high`, which may have a sign or be like 0.01 and 99.99. Each ends
/// with a `fraction`, whose digits are zeros where the bound needs that.
[[nodiscard]] Regex decimals_between(std::string_view low, std::string_view high, Regex fraction);

}  // namespace inferex
