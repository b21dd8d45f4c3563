// Users' text and counts inside one-line messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inferex {

/// The text in quotes, with control and invisible characters escaped, and a long middle cut.
[[nodiscard]] std::string excerpt(std::u32string_view text);
[[nodiscard]] std::string excerpt(std::string_view utf8);

/// "12,345"
[[nodiscard]] std::string with_commas(std::size_t number);

/// "1 line", "2,000 lines"
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace inferex
