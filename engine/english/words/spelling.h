#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace inferex::english {

/// The word of which `typed` is most likely a typo. Short words are too alike to tell.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view typed,
                                                           std::span<const std::string_view> words);

}  // namespace inferex::english
