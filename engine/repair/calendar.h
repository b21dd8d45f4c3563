#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/repair/spelling.h"

namespace inferex::repair {

/// If the line holds a date such as 30 February, a regex for the start of lines with such days,
/// written as this one is. For 29 February it also knows of leap years.
[[nodiscard]] std::optional<std::string> impossible_days(const Spelling& spell,
                                                         std::u32string_view line);

}  // namespace inferex::repair
