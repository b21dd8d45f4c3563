// What the user is told about a selection that mixes formats or holds an odd line.
#pragma once

#include "engine/infer/infer.h"
#include "engine/lines/evidence.h"

namespace inferex {

/// Sets `without_odd_line` and names the line in a note, if it is odd among all the examples and
/// not only in the core that the search saw.
void report_odd_line(const OddLine& odd, const Request& request, const Evidence& evidence,
                     Result& result);

/// Sets `format_counts`, and gives those of the first candidate in a note.
void report_formats(const Request& request, Result& result);

}  // namespace inferex
