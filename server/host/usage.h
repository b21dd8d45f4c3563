// How the code around a pattern will run it: between delimiters, with free spacing, or as the
// argument of a command. A pattern that is quoted rightly may still need fitting to that.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "server/host/lexed.h"
#include "server/host/placement.h"

namespace inferex::server {

/// What the pattern at the offset stands between inside its string, as in PHP or sed; else NUL.
[[nodiscard]] char delimiter_in(const Lexed& lexed, const Token& string, std::size_t offset);

/// Whether the engine is told to ignore spaces and `#` comments in this string or regex.
[[nodiscard]] bool has_free_spacing(const Lexed& lexed, const Token& string);

/// The words of the skeleton's command around the span, from its name on, if that is one of
/// `names`. Else none.
[[nodiscard]] std::vector<std::string_view> command_around(const Lexed& lexed, Span span,
                                                           std::string_view names);

/// Whether the offset is in a gap between words, after a command such as `grep -E` that has no
/// pattern yet.
[[nodiscard]] bool command_lacks_pattern(const Lexed& lexed, std::size_t offset);

/// Gives grep and sed the `-E` that they need, and Bash's `=~` a pattern without quotes.
[[nodiscard]] Placement fitted_to_command(const Lexed& lexed, Placement place);

}  // namespace inferex::server
