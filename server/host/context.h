// What the code around an offset allows there. Each test errs towards "no".
#pragma once

#include <cstddef>
#include <string_view>

#include "server/host/lexed.h"

namespace inferex::server {

/// Whether a literal on a new line at `offset`, so indented, is a statement that changes nothing.
[[nodiscard]] bool allows_lone_literal(const Lexed& lexed, std::size_t offset,
                                       std::string_view indentation);

/// Whether a new line after this line break would cut the next line off from the comments above
/// it, or push it from the top of the file, where alone it has its effect.
[[nodiscard]] bool must_stay_with_next_line(const Lexed& lexed, std::size_t line_break);

/// Whether a value of any type could stand in place of the span.
[[nodiscard]] bool is_plain_value(const Lexed& lexed, Span span);

/// Whether a string at the offset is part of an import or the like, where only a name will do.
[[nodiscard]] bool names_a_module(const Lexed& lexed, std::size_t offset);

/// Whether a function that compiles a pattern takes its first argument at the offset.
[[nodiscard]] bool takes_pattern(const Lexed& lexed, std::size_t offset);

/// Whether the code is incomplete without a value at the offset, as it is after `=`.
[[nodiscard]] bool lacks_value(const Lexed& lexed, std::size_t offset);

/// Whether what reads as a line comment starts with a regex literal that is still empty.
[[nodiscard]] bool is_empty_regex(const Lexed& lexed, Span comment);

/// Whether a `/` that starts this line would go on with the line above, which has no semicolon.
[[nodiscard]] bool slash_would_divide(const Lexed& lexed, std::size_t offset);

/// Whether a call or a list could take one more value at the offset.
[[nodiscard]] bool has_room_for_value(const Lexed& lexed, std::size_t offset);

}  // namespace inferex::server
