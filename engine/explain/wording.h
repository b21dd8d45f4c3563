// Regexes in plain English.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/template/template.h"

namespace inferex {

/// "a, b or c"
[[nodiscard]] std::string listed(std::span<const std::string> items, std::string_view conjunction);

/// "digits or spaces"
[[nodiscard]] std::string plural_for(const CharSet& members);

/// "a digit or space"
[[nodiscard]] std::string singular_for(const CharSet& members);

/// "exactly 4", "one or more"
[[nodiscard]] std::string count_in_words(std::uint32_t min, std::uint32_t max);

/// A noun phrase: "exactly 4 digits", "INFO or WARN".
[[nodiscard]] std::string in_words(const Regex& regex);

/// The same, but a well-known format goes by its own words.
[[nodiscard]] std::string in_words(const Part& part);

}  // namespace inferex
