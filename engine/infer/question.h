#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "engine/lines/sample.h"
#include "engine/template/hypothesis.h"

namespace inferex {

/// A question is chosen to split this many hypotheses.
inline constexpr std::size_t question_top = 30;

/// The string whose yes or no would help most, in UTF-8; nothing when none would. It is neither a
/// sample nor a negative. `ranked` starts with the first candidate, and each of them fits all the
/// samples and negatives, though two may have one language. `file` holds the unselected lines.
[[nodiscard]] std::optional<std::string> choose_question(std::span<const Hypothesis> ranked,
                                                         Lines samples, Lines file,
                                                         const std::stop_token& stop);

}  // namespace inferex
