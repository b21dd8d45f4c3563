// Formats that a description spells out by itself.
#pragma once

#include <string_view>

#include "engine/regex/regex.h"

namespace inferex::english {

/// The whole numbers from `low` to `high`. They are padded with zeros if `low` is, as in 00 to 59.
[[nodiscard]] Regex numbers_between(std::string_view low, std::string_view high);
/// The same with no upper bound.
[[nodiscard]] Regex numbers_from(std::string_view low);

/// What a mask such as `YYYY-MM-DD`, `AAA-999` or `(###) ###-####` stands for.
[[nodiscard]] Regex masked(std::string_view mask);

}  // namespace inferex::english
