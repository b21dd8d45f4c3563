// Terms as the lexicon writes them: `cat(x, repeat(`[0-9]`, count($0, many)))`. `x`, `y` and `z`
// are holes, `$0` is the phrase's first placeholder, "text" and numbers are literal, and a regex
// stands in backticks.
#pragma once

#include <string>
#include <string_view>

#include "engine/english/meaning/term.h"

namespace inferex::english {

/// Throws InputError.
[[nodiscard]] TermId read_term(std::string_view text, Terms& terms);

[[nodiscard]] std::string write_term(TermId term, const Terms& terms);

}  // namespace inferex::english
