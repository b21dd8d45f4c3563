// The names that flags, settings and requests share. Each lookup throws an InputError that lists
// the valid names.
#pragma once

#include <optional>
#include <string_view>

#include "engine/infer/infer.h"
#include "server/host/literal.h"

namespace inferex::server {

[[nodiscard]] Dialect parse_dialect(std::string_view name);
/// A language stands for its dialect, as Go does for RE2.
[[nodiscard]] Dialect dialect_or_language(std::string_view name);
[[nodiscard]] Grammar parse_grammar(std::string_view name);
[[nodiscard]] LogParser parse_log_parser(std::string_view name);
[[nodiscard]] Search parse_search(std::string_view name);
/// Takes a language, or "bare".
[[nodiscard]] Host parse_literal(std::string_view name);

/// What the user chose over the document's language.
struct HostChoice {
  std::optional<Dialect> dialect;
  std::optional<Host> literal;

  /// A literal brings its language's dialect along, unless a dialect is chosen too.
  [[nodiscard]] Host applied_to(Host host) const;
};

}  // namespace inferex::server
