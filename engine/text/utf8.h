#pragma once

#include <string>
#include <string_view>

namespace inferex {

[[nodiscard]] bool is_valid_utf8(std::string_view bytes);

/// Each invalid byte becomes U+FFFD.
[[nodiscard]] std::u32string decode_utf8(std::string_view bytes);

[[nodiscard]] std::string encode_utf8(std::u32string_view text);

}  // namespace inferex
