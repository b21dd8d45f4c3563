// Questions about whole languages. Each throws LimitError when it needs over `max_states` states.
// They range over lines: the line feed takes part only if a literal in either regex holds one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/regex/regex.h"

namespace inferex {

inline constexpr std::size_t default_max_states = 20'000;

[[nodiscard]] bool same_language(const Regex& a, const Regex& b,
                                 std::size_t max_states = default_max_states);

/// False, and no LimitError, when the answer needs too many states.
[[nodiscard]] bool surely_same_language(const Regex& a, const Regex& b,
                                        std::size_t max_states = default_max_states);

/// A shortest line that `a` matches and `b` does not, in printable characters where it can be.
[[nodiscard]] std::optional<std::u32string> shortest_only_in(
    const Regex& a, const Regex& b, std::size_t max_states = default_max_states);

}  // namespace inferex
