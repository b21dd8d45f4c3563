#pragma once

#include <string_view>

#include "engine/template/template.h"

namespace inferex {

/// The same language, with a named capture round each field. The names are unique. `header` is a
/// line that may name the columns.
[[nodiscard]] Regex with_named_groups(const Template& shape, std::u32string_view header = {});

}  // namespace inferex
