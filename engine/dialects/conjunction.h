// Readable ways to say a conjunction of conditions.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/regex/regex.h"

namespace inferex::printing {

/// Joins the conditions that only limit characters and length into one, which comes last.
[[nodiscard]] Regex merge_frames(const Regex& conjunction);

/// A regex without `&` and `~`, of at most `max_size`, that can replace this `&` or `~` anywhere.
[[nodiscard]] std::optional<Regex> plain_equivalent(const Regex& condition, std::size_t max_size);

/// The regex, with each set cut down to `allowed`.
[[nodiscard]] Regex restricted_to(const CharSet& allowed, const Regex& regex);

/// Whether the two mean the same, whatever stands around them. False when it is too hard to tell.
[[nodiscard]] bool interchangeable(const Regex& a, const Regex& b);

}  // namespace inferex::printing
