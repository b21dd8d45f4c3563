// What a request for named groups adds: a reading by the lines' own layout, the user's edits, the
// table of captured values, and the pattern for a log parser.
#pragma once

#include <optional>

#include "engine/infer/infer.h"
#include "engine/lines/sample.h"

namespace inferex {

/// The best template for the lines alone.
[[nodiscard]] std::optional<Template> best_template(Lines lines, const std::stop_token& stop);

/// The lines by their own layout, if that serves a parser better than what the search `found`.
/// That may be null.
[[nodiscard]] std::optional<Hypothesis> parser_reading(const Hypothesis* found,
                                                       const Request& request,
                                                       const std::optional<TableLayout>& header);

/// Applies the edits to the first candidate, which is then the only one, and sets `fields` and
/// `exported`. Throws InputError if an edit lets a negative match.
void finish_fields(const Request& request, Result& result);

}  // namespace inferex
