#pragma once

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

}  // namespace inferex
