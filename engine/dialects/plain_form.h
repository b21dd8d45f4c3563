// No engine has `&` or `~`, so they are rewritten before printing.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/regex/regex.h"

namespace inferex::printing {

struct Allowance {
  /// Whether `&` and `~` may stay where the line must end after them. There a lookahead that ends
  /// at the end of the line says the same; elsewhere it would run past its span.
  bool lookahead = false;
  /// For each rewritten condition, as `printed_size` counts.
  std::size_t max_size = 0;
};

/// The same language within the allowance and safe to backtrack on, if it can be found.
[[nodiscard]] std::optional<Regex> plain_form(const Regex& regex, Allowance allowance);

}  // namespace inferex::printing
