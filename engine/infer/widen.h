#pragma once

#include "engine/infer/infer.h"
#include "engine/lines/evidence.h"

namespace inferex {

/// Sets `widened`, from a new search on the samples and the lines of the file that the first
/// candidate nearly matches. An alternative that says the same is shown once, as the widened one.
void add_widened(const Request& request, const Evidence& evidence, Result& result);

}  // namespace inferex
