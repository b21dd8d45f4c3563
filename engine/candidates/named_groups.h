#pragma once

#include <string>

#include "engine/template/hypothesis.h"

namespace inferex {

/// The same language, with a capture round each varying field. The names come from the text nearby
/// or from the field's kind. They are unique, and legal in every dialect that has names.
/// `header` is a line that may name the columns.
[[nodiscard]] Regex with_named_groups(const Hypothesis& hypothesis, std::u32string header = {});

}  // namespace inferex
