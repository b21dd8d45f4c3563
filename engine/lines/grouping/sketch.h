// The regex of lines that are known to be of one kind. It lines them up on the words that they
// share, and gives each value between those a plain class. A search would weigh more readings, but
// takes some milliseconds, and a log has hundreds of kinds.
#pragma once

#include "engine/lines/grouping/groups.h"
#include "engine/regex/regex.h"

namespace inferex::grouping {

/// Matches all the lines, which are a few of the group's. It never backtracks exponentially.
[[nodiscard]] Regex sketch(Lines lines, const Group& group, const Grouping& grouping);

/// Matches all the names, which are words or values as `tokenize` cuts them. `is_code` keeps the
/// widths that they share.
[[nodiscard]] Regex sketch_names(Lines names, bool is_code);

/// `\w` with the few marks that the names hold, or else `\S`.
[[nodiscard]] CharSet class_of_names(Lines names);

}  // namespace inferex::grouping
