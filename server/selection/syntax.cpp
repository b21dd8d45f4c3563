#include "server/selection/syntax.h"

#include "server/host_literal.h"

namespace inferex::server {

Syntax syntax_of(std::string_view language_id) {
  using enum LiteralStyle;
  const LiteralStyle style = host_of(language_id).style;
  return {
      .is_code = style != bare && style != yaml,
      .is_markdown = language_id == "markdown",
      .quote_starts_comment = style == vimscript,
      .single_quotes_are_raw = style == shell || style == yaml || style == toml ||
                               style == vimscript || language_id == "sql" ||
                               language_id == "powershell" || language_id == "ps1",
      .single_quotes_are_plain = style == php || style == perl || style == ruby,
      .backticks_are_raw = style != javascript,
      .drops_unknown_escapes = style == javascript,
  };
}

}  // namespace inferex::server
