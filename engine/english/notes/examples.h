// What the examples in a note, as in "like ABC-123", say about the text.
#pragma once

#include "engine/english/interpret.h"

namespace inferex::english {

/// `Regex::nothing()` if they show no shape. They must be sorted.
[[nodiscard]] Regex shape_of(Lines examples, const Query& query, bool keeps_counts);
/// Whether they start with one word and go on differently, as `web-01` and `web-17` do.
[[nodiscard]] bool form_series(Lines examples);
/// The format, or else one of its group that the examples fit: in "a date like 5 May", another
/// date.
[[nodiscard]] const formats::Format* kin_that_fits(const formats::Format& format, Lines examples);

}  // namespace inferex::english
