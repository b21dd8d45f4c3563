// The names of the dialects, as settings and flags give them.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/source/dialect.h"

namespace inferex {

[[nodiscard]] std::span<const Dialect> all_dialects();
[[nodiscard]] std::string_view name_of(Dialect dialect);
[[nodiscard]] std::optional<Dialect> dialect_named(std::string_view name);

}  // namespace inferex
