// What `infer` offers when it does not, or cannot, generalise from all the lines.
#pragma once

#include <functional>

#include "engine/infer/infer.h"
#include "engine/lines/evidence.h"

namespace inferex {

/// Exactly the lines. Throws LimitError when they are too many to list.
[[nodiscard]] Hypothesis list_of(Lines lines, const std::stop_token& stop);

/// For when the search finds nothing sound and safe within its budget. Offers, until one is taken:
/// what the samples alone would get, then the start that they share followed by free text, each
/// less a list of the negatives that it matches; and last, a list of the samples.
/// Returns whether one was taken.
bool fall_back(const Request& request, const Evidence& evidence,
               const std::function<bool(const Hypothesis&)>& offer);

}  // namespace inferex
