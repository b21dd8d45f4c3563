#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inferex::protocol {

/// The text on one line, safe to show on a terminal: control characters, line separators, marks
/// that reorder text and invalid bytes are written as escapes. Past `max_characters` it ends in
/// "…".
[[nodiscard]] std::string printable(std::string_view text,
                                    std::size_t max_characters = std::string_view::npos);

}  // namespace inferex::protocol
