#pragma once

#include <string_view>

#include "engine/regex/regex.h"

namespace inferex {

enum class Notation {
  standard,  ///< The common Perl-like syntax, with ASCII `\d`, `\w` and `\s`.
  boolean,   ///< Adds `&` and `~`. From loosest to tightest: `|`, `&`, concatenation, repeats, `~`.
};

/// Throws InputError.
[[nodiscard]] Regex parse_regex(std::string_view pattern, Notation notation = Notation::standard);

}  // namespace inferex
