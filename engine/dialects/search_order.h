// Without anchors most engines stop at the first way to match, which need not be the longest.
#pragma once

#include <span>
#include <string_view>

#include "engine/regex/regex.h"

namespace inferex::printing {

/// The same language, with each alternative before those that match only a start of it.
[[nodiscard]] Regex longest_first(const Regex& regex);

/// Whether a greedy, leftmost-first search takes each of the lines whole. `regex` has no `&` or
/// `~`.
[[nodiscard]] bool search_takes_whole(const Regex& regex, std::span<const std::string_view> lines);

}  // namespace inferex::printing
