// A rewrite as the user's program takes it: a sed command, a `:s`, the two boxes of VS Code, or a
// call in the document's language.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rewrite/rewrite.h"
#include "server/host/languages.h"

namespace inferex::server {

/// Where a rewrite is to be run.
struct ReplaceTool {
  /// For the user: "sed", "Python".
  std::string_view title;
  Replacer replacer;
  /// `bare` gives the regex and the replacement on a line each.
  LiteralStyle style = LiteralStyle::bare;
  /// The file has lines that end in CRLF, and sed leaves the CR on them.
  bool crlf = false;
  /// Likewise, sed takes the mark for the start of the first line.
  bool has_byte_order_mark = false;
};

/// Takes "sed", "vim", "vscode" or a language's id. Nothing if it has no replace-all that is known.
[[nodiscard]] std::optional<ReplaceTool> replace_tool_named(std::string_view name);

/// The same, but throws an InputError that lists the names.
[[nodiscard]] ReplaceTool parse_replace_tool(std::string_view name);

struct WrittenRewrite {
  Rewrite rewrite;
  PrintedSubstitution printed;
  std::string command;
};

/// Nothing if the tool cannot do it.
[[nodiscard]] std::optional<WrittenRewrite> written_for(const ReplaceTool& tool,
                                                        const Rewrite& rewrite);

/// The best rewrites that the tool can do; it sets the request's replacer.
[[nodiscard]] std::vector<WrittenRewrite> rewrites_for(const ReplaceTool& tool,
                                                       RewriteRequest& request);

}  // namespace inferex::server
