#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/regex/regex.h"

namespace inferex {

enum class Notation {
  standard,  ///< The common Perl-like syntax, with ASCII `\d`, `\w` and `\s`.
  boolean,   ///< Adds `&` and `~`. From loosest to tightest: `|`, `&`, concatenation, repeats, `~`.
};

inline constexpr std::size_t max_pattern_nesting = 200;
inline constexpr std::uint32_t max_pattern_count = 100'000;

/// Only named groups capture. Anchors may stand at the ends, where they change nothing.
/// Throws InputError.
[[nodiscard]] Regex parse_regex(std::string_view pattern, Notation notation = Notation::standard);

}  // namespace inferex
