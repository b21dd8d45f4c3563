// Tells English in a comment from samples in a comment. It runs whenever the cursor rests, so it
// looks at words alone and parses nothing.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace inferex::server {

/// Several words, or a word that names a format.
[[nodiscard]] bool is_prose(std::string_view text);

/// Prose that mostly speaks of characters, counts and formats.
[[nodiscard]] bool describes_a_pattern(std::string_view text);

/// How many of these comments, from the first, are a description. The rest are samples.
[[nodiscard]] std::size_t count_description_lines(std::span<const std::string_view> comments);

}  // namespace inferex::server
