// Tells samples from words, prose and code, so that an editor hears from Inferex unasked only when
// there is something to infer. It runs whenever a selection settles, so it parses nothing.
#pragma once

#include <string_view>

#include "server/selection/samples.h"

namespace inferex::server {

/// Whether a line reads like one of a program.
[[nodiscard]] bool is_statement(std::string_view text);

/// Several values that differ but resemble each other.
[[nodiscard]] bool look_like_samples(const Samples& samples, const Syntax& syntax);

/// Whether text that stands bare in code was pasted there, as `AB-12` or a log line would be.
[[nodiscard]] bool is_pasted_data(std::string_view text);

}  // namespace inferex::server
