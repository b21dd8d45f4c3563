// What the classes with names hold, in each dialect.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/source/source.h"

namespace inferex::source {

/// `.`, `\d`, `\w` or `\s`.
[[nodiscard]] CharSet shorthand(Named named, Dialect dialect, const Flags& flags);
/// The characters of a word, as `\b` sees them.
[[nodiscard]] CharSet boundary_word(Dialect dialect, const Flags& flags);
[[nodiscard]] CharSet line_breaks(Dialect dialect, const Flags& flags);
[[nodiscard]] CharSet horizontal_space();
[[nodiscard]] CharSet vertical_space();

struct NamedSet {
  CharSet members;
  /// "hex digits"
  std::string plural;
  /// For a script, its name without any prefix.
  std::string script;
};

/// `alpha` of `[:alpha:]`.
[[nodiscard]] std::optional<NamedSet> posix_class(std::string_view name, Dialect dialect,
                                                  const Flags& flags);
/// `Lu` of `\p{Lu}`.
[[nodiscard]] std::optional<NamedSet> property(std::string_view name, Dialect dialect,
                                               const Flags& flags);

/// With the other case of each member, if the flags ignore case.
[[nodiscard]] CharSet with_cases(CharSet members, Dialect dialect, const Flags& flags);

}  // namespace inferex::source
