// A search cuts a line wherever that gives the best regex, which may be inside a value: after the
// `::ffff:` of an address, or before the `2` of `ssh2`. A parser needs the cuts between values.
#pragma once

#include "engine/template/template.h"

namespace inferex {

/// The same language, in parts that are each one whole value, the text between values, or a clause,
/// which stays open. A value is a word, or a known format that spans several, such as a timestamp.
[[nodiscard]] Parts whole_values(const Parts& parts);

/// A part for each factor of a pattern. Its named groups are whole values, and nothing else is.
[[nodiscard]] Parts parts_of_pattern(const Regex& pattern);

}  // namespace inferex
