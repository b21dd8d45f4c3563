// Marking lines as "must not match", for the code action and the custom request alike.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/lsp/jobs.h"
#include "server/lsp/session.h"

namespace inferex::server {

struct Marked {
  Negatives negatives;
  std::string message;
  /// Updates the inserted regex, in the text that the question was about.
  std::optional<protocol::TextEdit> edit;
};

/// The work adds the selected samples to the document's negatives, updates a regex that matches
/// one, and then calls `done` on the loop.
[[nodiscard]] Jobs::Work marking(Session& session, std::string uri, Question question,
                                 std::function<void(const Marked&)> done);

Marked clear_negatives(Document& document);

}  // namespace inferex::server
