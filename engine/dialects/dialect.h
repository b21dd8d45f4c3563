#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace inferex {

enum class Dialect {
  javascript,
  python,
  pcre,
  re2,
  rust,
  java,
  dotnet,
  ruby,
  ere,
  vim,
  html,
  icu,
  postgresql,
  erlang,
};

[[nodiscard]] std::span<const Dialect> all_dialects();
[[nodiscard]] std::string_view name_of(Dialect dialect);
[[nodiscard]] std::optional<Dialect> dialect_named(std::string_view name);

}  // namespace inferex
