// Explaining, testing and converting a regex: the requests, and what the hover, the menu and the
// commands need for one that stands in a document.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/explain/overview.h"
#include "server/lsp/pairing.h"
#include "server/lsp/presentation.h"

namespace inferex::server {

/// With `fix_links`, each fix is a link that makes it. Any thread may call it.
[[nodiscard]] std::string regex_hover(const PairedRegex& paired, const std::string& title,
                                      Markup markup, bool fix_links);

struct FixAction {
  std::string title;
  /// Of `commands::apply`.
  protocol::TextEdit edit;
};

/// Quick enough for a menu. Slow backtracking is looked for only if the user asked.
[[nodiscard]] std::vector<FixAction> fix_actions(const PairedRegex& paired, bool is_asked);

/// The result of a test in one line, for an editor that has no window for it. Throws InputError.
[[nodiscard]] std::string test_message(const Pairing& pairing, const std::stop_token& stop);

/// Adds `inferex/explain`, `inferex/test` and `inferex/convert`.
void add_typed_regex_requests(Session& session);

}  // namespace inferex::server
