// Free text swallows what stands beside it: `(?:\d+ )?.+` looks particular, and is only `.+`.
#pragma once

#include "engine/template/template.h"

namespace inferex {

/// Whether it matches any line of a few characters or more.
[[nodiscard]] bool is_catch_all(const Regex& regex);

/// Whether words and spaces of any length may come before anything that it requires.
[[nodiscard]] bool starts_with_free_text(const Regex& regex);

/// The same language, without the optional parts and branches that free text makes idle.
[[nodiscard]] Template without_idle_parts(Template shape);

}  // namespace inferex
