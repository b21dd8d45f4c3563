// What the user is told about a selection that mixes formats.
#pragma once

#include "engine/infer/infer.h"

namespace inferex {

/// Sets `format_counts`, and gives those of the first candidate in a note.
void report_formats(const Request& request, Result& result);

}  // namespace inferex
