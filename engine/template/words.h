// The words from which the names of groups are made.
#pragma once

#include <string>
#include <string_view>

namespace inferex {

/// Whether the word is in the list, which has a space before and after each of its words.
[[nodiscard]] bool is_listed(std::string_view word, std::string_view list);

/// "user_id" and "USER-ID" become "userId", and "Größe" becomes "grosse". An underscore stays
/// only between digits. It starts with a small ASCII letter, or is empty.
[[nodiscard]] std::string camel_case(std::u32string_view text);

/// "client" and "ip" make "clientIp".
[[nodiscard]] std::string compound(std::string_view first, std::string_view second);

/// 2 and "column" make "thirdColumn". Past the twentieth, it is "column21".
[[nodiscard]] std::string nth(std::size_t index, std::string_view noun);

/// The words that start or mark a record of a log, in lower case.
inline constexpr std::string_view level_words =
    " trace debug info notice warn warning err error fatal crit critical severe ";

}  // namespace inferex
