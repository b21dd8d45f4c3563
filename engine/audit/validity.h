#pragma once

#include <string_view>

namespace inferex {

/// Why a value that is written like a date, a time or an IPv4 address is none: "no such date" for
/// `2023-02-29`. Empty for any other value. No readable regex could tell.
[[nodiscard]] std::string_view fault_of(std::string_view value);

}  // namespace inferex
