// The literals that no list of quotes can describe, because the writer picks their prefix or their
// delimiters. Each function is an OpeningReader.
#pragma once

#include <optional>
#include <string_view>

#include "server/host/notation.h"

namespace inferex::server::openings {

using Reader = std::optional<Opening>(std::string_view before, std::string_view rest,
                                      bool expects_value);

/// `'a'`, where a lone quote is something else, such as a lifetime.
Reader character;
Reader python, rust, cpp, swift, ruby, perl, elixir, r, lua, sql;

/// A literal that runs from the delimiter at `at` to the same character, or to its other bracket.
[[nodiscard]] Opening delimited(std::string_view rest, std::size_t at, const Quote& quote,
                                Opening::Holds holds);

}  // namespace inferex::server::openings
