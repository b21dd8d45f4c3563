// What is wrong with a typed regex. A false alarm costs more than a miss, so each check wants clear
// evidence, and slowness is shown by a run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/explain/overview.h"

namespace inferex {

/// Each holds a copy of the regex, and no one reads more.
inline constexpr std::size_t max_problems = 12;

/// What the text itself shows: foreign syntax, and slips such as `[A-z]`.
[[nodiscard]] std::vector<RegexProblem> slips_in(const source::Source& source,
                                                 source::Extent extent);

/// Those of the slips that are no matter of structure: `/…/i`, `\\d`, `{1, 3}`, `[0-255]`.
[[nodiscard]] std::vector<RegexProblem> lookalikes_in(const source::Source& source);

[[nodiscard]] std::optional<Fix> native_spelling(const source::Source& source,
                                                 const source::Foreign& foreign);

/// The worst backtracking, if it is exponential or at least cubic.
[[nodiscard]] std::optional<RegexProblem> slowness_of(const source::Source& source,
                                                      source::Extent extent,
                                                      source::Runner& runner);

[[nodiscard]] std::optional<RegexProblem> never_matching(const source::Source& source);

[[nodiscard]] inline bool is_alphanumeric(char32_t c) {
  return c != '_' && chars::word().contains(c);
}

/// The regex's text with a span replaced.
[[nodiscard]] std::string replaced(const source::Source& source, source::Span span,
                                   const std::string& text);

}  // namespace inferex
