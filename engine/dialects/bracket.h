// The spelling of a class between brackets.
#pragma once

#include <string>
#include <string_view>

#include "engine/dialects/dialect.h"
#include "engine/regex/char_set.h"

namespace inferex::printing {

struct Bracket {
  bool negated = false;
  /// Items that have names, such as `\p{L}` or `[:alpha:]`, as they are written.
  std::string named;
  /// The other characters that it lists.
  CharSet listed;
};

/// Uses `\d` and `\w` where they are exact, and drops the brackets where one item is enough.
[[nodiscard]] std::string spell(Bracket bracket, Dialect dialect, bool ascii_shorthands);

}  // namespace inferex::printing
