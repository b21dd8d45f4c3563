#pragma once

#include <string_view>

#include "engine/template/template.h"

namespace inferex {

/// What divides the columns of a table.
constexpr std::u32string_view column_marks = U",;\t|";

/// The fields, as `fields_of` groups them, each named from its format or a key or word beside it.
/// A name matches `[a-z][A-Za-z0-9]*`, as it must in every dialect. Separators and clauses get
/// none. `header` names each field that has a column to itself, if it has as many columns and no
/// digit, which would make it a row like the others.
[[nodiscard]] Parts named_fields(const Parts& parts, std::u32string_view header = {});

}  // namespace inferex
