// What a note does to the counts of a regex that came from elsewhere.
#pragma once

#include <string_view>

#include "engine/regex/regex.h"

namespace inferex::english {

/// "ABC-123" stands for so many letters and digits, where "PROJ-42" is just one value.
[[nodiscard]] Regex with_shown_counts(const Regex& guess, std::u32string_view example);
/// A stated length takes the place of the usual one of a run, such as a user name.
[[nodiscard]] Regex of_any_length(const Regex& run);

}  // namespace inferex::english
