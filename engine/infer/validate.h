#pragma once

#include "engine/infer/infer.h"

namespace inferex {

[[nodiscard]] bool has_description(const Request& request);

/// The paper's costs, and a proof of optimality, hold only for the lines that the search saw.
[[nodiscard]] bool searches_every_line(const Request& request);

/// Throws LimitError past a stated limit, and InputError when the request makes no sense.
void validate(const Request& request);

}  // namespace inferex
