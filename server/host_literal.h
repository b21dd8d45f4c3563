// How a pattern is written in the language of the document that it lands in.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dialects/dialect.h"
#include "engine/dialects/print.h"

namespace inferex::server {

enum class LiteralStyle {
  bare,
  javascript,
  python,
  go,
  rust,
  cpp,
  java,
  json,
  kotlin,
  csharp,
  ruby,
  perl,
  php,
  shell,
  lua,
  vimscript,
  yaml,
  toml,
};

[[nodiscard]] std::span<const LiteralStyle> all_literal_styles();
[[nodiscard]] std::string_view name_of(LiteralStyle style);
[[nodiscard]] std::optional<LiteralStyle> literal_style_named(std::string_view name);

/// Settings may replace either member: every dialect can be written in every style.
struct Host {
  Dialect dialect = Dialect::javascript;
  LiteralStyle style = LiteralStyle::bare;
  bool operator==(const Host&) const = default;
};

/// Takes a VS Code language id, a Neovim filetype or a Helix language name. Plain text and unknown
/// languages get the default Host.
[[nodiscard]] Host host_of(std::string_view language_id);

struct Literal {
  /// One line of source code.
  std::string text;
  /// What the user must know to use it in this host, beyond the pattern's own notes.
  std::vector<std::string> notes;
};

/// `pattern` must have been printed in `host.dialect`.
[[nodiscard]] Literal host_literal(const Pattern& pattern, Host host);

}  // namespace inferex::server
