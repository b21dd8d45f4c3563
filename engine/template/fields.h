// Parts as a reader groups them.
#pragma once

#include "engine/template/template.h"

namespace inferex {

/// Joins the parts that make one value, such as the three of `-?\d+(?:\.\d+)?`, and those that make
/// one stretch of constant text, such as `https?://`. A format that is a whole record, such as a
/// line of an access log, gives its own fields.
[[nodiscard]] Parts fields_of(const Parts& parts);

/// Constant text or padding.
[[nodiscard]] bool is_separator(const Part& part);

/// An optional group or an alternation with constant text and fields of its own: `(?: pid=\d+)?`.
[[nodiscard]] bool is_clause(const Part& part);

[[nodiscard]] bool is_numeric(const Regex& regex);

/// The kinds of line that a template tells apart. If it ends in an alternation of clauses, there is
/// one for each, with the start that they share. Otherwise its parts are the only one.
[[nodiscard]] std::vector<Parts> layouts_of(const Template& shape);

}  // namespace inferex
