// Runs a tree over a short text from many places at once, with no automaton to build.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex {

/// Places in a text, ascending.
using Offsets = std::vector<std::uint32_t>;

/// Where a match that starts at one of `from` can end. `\b` matches anywhere, and `&` and `~` are
/// tried on every stretch of text, which is slow.
[[nodiscard]] Offsets advance(const Regex& regex, std::u32string_view text, Offsets from);

[[nodiscard]] bool matches_whole(const Regex& regex, std::u32string_view text);

/// What each factor takes when they match the text in turn, earlier ones taking all they can.
[[nodiscard]] std::optional<std::vector<std::u32string_view>> split(std::span<const Regex> factors,
                                                                    std::u32string_view text);

}  // namespace inferex
