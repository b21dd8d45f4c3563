#pragma once

#include "engine/candidates/parts.h"

namespace inferex {

/// Regroups a format as a reader sees it: each stretch of constant text is one part, and so is each
/// field, such as `-?\d+(?:\.\d+)?`. Dates, times and the like get their names.
[[nodiscard]] Format fields_of(const Format& format);

/// Constant text or padding.
[[nodiscard]] bool is_separator(const Regex& regex);

/// An optional group or an alternation with constant text and fields of its own: `(?: pid=\d+)?`.
[[nodiscard]] bool is_clause(const Piece& part);

[[nodiscard]] bool is_numeric(const Regex& regex);

}  // namespace inferex
