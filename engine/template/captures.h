#pragma once

#include <functional>
#include <vector>

#include "engine/template/template.h"

namespace inferex {

/// The same language, with a named capture round each value. The names are unique.
[[nodiscard]] Regex with_named_groups(const Template& shape);

/// The captures of a tree, from left to right. They do not nest.
[[nodiscard]] std::vector<Regex> captures_in(const Regex& regex);

/// Replaces each capture, from left to right.
[[nodiscard]] Regex map_captures(const Regex& regex,
                                 const std::function<Regex(const Regex&)>& change);

[[nodiscard]] Regex without_captures(const Regex& regex);

}  // namespace inferex
