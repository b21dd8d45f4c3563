// From a selection to ready edits. A Question is a snapshot, so these run on any thread.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "protocol/text.h"
#include "server/host/languages.h"
#include "server/lsp/answer.h"
#include "server/lsp/inserted.h"

namespace inferex::server {

enum class Purpose { insert, replace, search };

struct Question {
  protocol::Text text;
  Syntax syntax;
  Negatives negatives;
  InsertedRegexes inserted;
  std::vector<protocol::Range> ranges;
  Style style;
  Purpose purpose = Purpose::insert;
  LeadingComment leading = LeadingComment::may_describe;
  std::string description;
  /// Whether to read the rest of the document, for match counts and the widened reading.
  bool survey = false;
  std::optional<protocol::Range> matches_in;
};

/// Throws what `infer` throws.
[[nodiscard]] Proposal propose(const Question& question, const std::stop_token& stop);

/// The question's negatives, and its selected samples too.
[[nodiscard]] Negatives with_selection_as_negatives(const Question& question,
                                                    const std::stop_token& stop);

}  // namespace inferex::server
