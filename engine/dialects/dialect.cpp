#include "engine/dialects/dialect.h"

#include <array>
#include <cstddef>

namespace inferex {
namespace {

constexpr std::array dialects{Dialect::javascript, Dialect::python, Dialect::pcre,   Dialect::re2,
                              Dialect::rust,       Dialect::java,   Dialect::dotnet, Dialect::ruby,
                              Dialect::ere,        Dialect::vim,    Dialect::html,   Dialect::icu,
                              Dialect::postgresql};

constexpr std::array<std::string_view, dialects.size()> names{
    "javascript", "python", "pcre", "re2",  "rust", "java",      "dotnet",
    "ruby",       "ere",    "vim",  "html", "icu",  "postgresql"};

}  // namespace

std::span<const Dialect> all_dialects() { return dialects; }

std::string_view name_of(Dialect dialect) { return names[static_cast<std::size_t>(dialect)]; }

std::optional<Dialect> dialect_named(std::string_view name) {
  for (const Dialect dialect : dialects) {
    if (name_of(dialect) == name) return dialect;
  }
  return std::nullopt;
}

}  // namespace inferex
