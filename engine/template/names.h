#pragma once

#include "engine/template/template.h"

namespace inferex {

/// Names each field that has no name yet: from its key, its format, its place in a line of a log,
/// or a word beside it, and failing those from what it holds. Separators and clauses get none.
void name_fields(Parts& fields);

/// The same for a table. Columns that nothing tells apart are named by their place.
void name_columns(Parts& columns);

/// The fields as `fields_of` groups them, with their names.
[[nodiscard]] Parts named_fields(const Parts& parts);

}  // namespace inferex
