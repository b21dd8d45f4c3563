// A value that only some lines put in quotes, as CSV and logfmt do. One group can leave such quotes
// out only by looking behind, which the tree cannot say. So in the tree the group holds them, and
// they move out of it as it is printed.
#pragma once

#include "engine/dialects/print.h"
#include "engine/regex/regex.h"

namespace inferex {

/// `bare` holds no quote.
[[nodiscard]] Regex quoted_or_bare(const Regex& in_quotes, const Regex& bare);

/// As `print` does, but for those quotes. Throws Inexpressible.
[[nodiscard]] Pattern print_groups(const Regex& grouped, const PrintOptions& options);

}  // namespace inferex
