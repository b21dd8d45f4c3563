// Formats that a description spells out by itself.
#pragma once

#include <string_view>

#include "engine/regex/numbers.h"

namespace inferex::english {

/// What a mask such as `YYYY-MM-DD`, `AAA-999` or `(###) ###-####` stands for.
[[nodiscard]] Regex masked(std::string_view mask);

}  // namespace inferex::english
