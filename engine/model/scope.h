#pragma once

#include "engine/model/traits.h"
#include "engine/model/value.h"

namespace inferex::full {

/// Whether the examples are lines of several fields rather than short values.
[[nodiscard]] bool are_long_lines(Values examples);

[[nodiscard]] Scope scope_of(Values examples, bool long_lines, bool has_negatives);

/// The separators of which every example has the same number, as the rows of a table have.
[[nodiscard]] Atoms find_record_separators(Values examples);

}  // namespace inferex::full
