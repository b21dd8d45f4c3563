// The one place that lists strings.
#pragma once

#include <span>
#include <string>

#include "engine/regex/regex.h"

namespace inferex {

/// Matches exactly these strings, written short: what they share at either end is said once, single
/// characters make classes, and a missing part is optional. `a1`, `a2` and `a` give `a[12]?`.
/// Order and copies change nothing. Throws LimitError past `limits::listed_bytes`.
[[nodiscard]] Regex listing(std::span<const std::u32string> strings);

}  // namespace inferex
