// The lowest layer: text as UTF-8 and as code points, excerpts for messages, and the ways in which
// work ends early. It knows nothing of regexes.
#pragma once

#include <string>
#include <string_view>

namespace inferex {

[[nodiscard]] bool is_valid_utf8(std::string_view bytes);

/// Each invalid byte becomes U+FFFD.
[[nodiscard]] std::u32string decode_utf8(std::string_view bytes);

/// Removes the first character of `bytes`, which must not be empty, and returns it as
/// `decode_utf8` would.
char32_t take_character(std::string_view& bytes);

void append_utf8(std::string& out, char32_t c);

[[nodiscard]] std::string encode_utf8(std::u32string_view text);

}  // namespace inferex
