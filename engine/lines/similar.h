#pragma once

#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/lines/sample.h"
#include "engine/regex/regex.h"

namespace inferex {

/// Matches the lines with the regex's punctuation, whatever words and numbers they have.
[[nodiscard]] Regex outline_of(const Regex& regex);

/// A sample of the lines that the regex misses only by a count or a word or two.
[[nodiscard]] std::vector<std::string_view> near_misses(const Regex& regex, Lines lines,
                                                        const std::stop_token& stop);

}  // namespace inferex
