// The host is the language that a regex lands in. One table says all that Inferex knows of each:
// its ids, how it writes comments and strings, how a regex is quoted in it, and which dialect
// runs there.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/dialects/dialect.h"
#include "server/host/notation.h"

namespace inferex::server {

enum class LiteralStyle {
  bare,
  javascript,
  python,
  go,
  rust,
  cpp,
  c,
  java,
  json,
  kotlin,
  csharp,
  swift,
  ruby,
  perl,
  php,
  elixir,
  r,
  shell,
  make,
  powershell,
  lua,
  vimscript,
  sql,
  html,
  yaml,
  toml,
  hcl,
  nginx,
};

[[nodiscard]] std::span<const LiteralStyle> all_literal_styles();
[[nodiscard]] std::string_view name_of(LiteralStyle style);
[[nodiscard]] std::optional<LiteralStyle> literal_style_named(std::string_view name);

/// Settings may replace the dialect or the style: every dialect can be written in every style.
struct Host {
  Dialect dialect = Dialect::javascript;
  LiteralStyle style = LiteralStyle::bare;
  /// The language is not in the table, so the user must be told that the dialect is a guess.
  bool is_unknown = false;
  bool operator==(const Host&) const = default;
};

/// How a language writes comments, lists and strings.
struct Syntax {
  /// Null for plain text, and for a language that is not in the table.
  const Notation* notation = nullptr;
  /// `//` needs no space after it, `*` continues a comment, and a lone string is a string.
  bool is_code = false;
  bool is_markdown = false;
  /// Its lines are records, which may well start with a dash.
  bool is_log = false;
  /// Every line is a row of one table.
  bool is_table = false;
  /// `"\d"` is `d`, not a backslash and a letter.
  bool drops_unknown_escapes = false;
};

// Both take the id that VS Code, Neovim, Helix, Emacs or Zed gives a language, in either case.

[[nodiscard]] Host host_of(std::string_view language_id);
[[nodiscard]] Syntax syntax_of(std::string_view language_id);

/// An editor calls a file plain text if it lacks a mode for it. Then the file's extension serves as
/// the id. The result is a view into one of the two.
[[nodiscard]] std::string_view language_id_for(std::string_view language_id, std::string_view uri);

}  // namespace inferex::server
