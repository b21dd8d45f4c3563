// Three rows with "Lee", "Berg" and "Young" do not show that the next has no "O'Neil" or "García".
#pragma once

#include "engine/template/template.h"

namespace inferex {

/// If the lines are rows with delimiters, a column of names takes any text up to the next one.
[[nodiscard]] Template with_open_names(Template shape);

}  // namespace inferex
