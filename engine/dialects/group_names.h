#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/dialects/dialect.h"

namespace inferex::printing {

/// A name like `wanted` that the dialect accepts and that is not yet taken.
[[nodiscard]] std::string group_name(std::string_view wanted, std::span<const std::string> taken,
                                     Dialect dialect);

}  // namespace inferex::printing
