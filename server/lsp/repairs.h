// "Also match these lines" and "Must not match these lines", on a regex in a document.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/repair/repair.h"
#include "protocol/connection.h"
#include "server/lsp/pairing.h"

namespace inferex::server {

struct PlacedRepair {
  repair::Repair repair;
  /// Replaces the whole literal.
  protocol::TextEdit edit;
  /// For the user, once it is made: where, what changed, and a string that shows it.
  std::string message;
};

struct Repairs {
  PairedRegex regex;
  /// Best first. If there is none, `message` says why.
  std::vector<PlacedRepair> choices;
  std::string message;
};

/// Any thread may call it. Throws InputError, LimitError or Cancelled.
[[nodiscard]] Repairs repairs_for(const Pairing& pairing, bool must_match, std::size_t top,
                                  const std::stop_token& stop);

/// The arguments of `commands::apply` that make the repair.
[[nodiscard]] protocol::Json apply_arguments(const Repairs& repairs, const PlacedRepair& choice);

struct RepairAction {
  std::string title;
  /// To add to the argument of `commands::repair`.
  PairedRegex regex;
  bool must_match = false;
};

/// The actions that fit the first lines of a selection. Quick enough for a menu. Unless the user
/// asked, the regex must be evident.
[[nodiscard]] std::vector<RepairAction> repair_actions(const Pairing& pairing,
                                                       const Samples& first_lines, bool is_asked);

/// Answers `inferex/infer` when that has `drafts`.
void repair_drafts(Session& session, const protocol::Field& params, const protocol::Reply& reply);
/// Adds the request `inferex/repair`.
void add_repairs(Session& session);

}  // namespace inferex::server
