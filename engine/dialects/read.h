#pragma once

#include "engine/dialects/print.h"

namespace inferex {

/// The strings that the dialect's engine matches whole with this pattern. It is exact on lines with
/// these hazards, and otherwise as plain as can be: with no line breaks, `.` is any character.
/// Throws InputError for what the dialect lacks or the tree cannot hold.
[[nodiscard]] Regex read_pattern(const Pattern& pattern, Dialect dialect, const Hazards& hazards);

}  // namespace inferex
