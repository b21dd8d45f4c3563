// Answers in words. Whatever came from the user's text stays text: it never becomes Markdown, a
// link or a terminal escape.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/lsp/answer.h"

namespace inferex::server {

/// The literal on one line, shortened if it is very long.
[[nodiscard]] std::string label_of(const Choice& choice);

/// "20% · matches 14 lines · any number of digits · accepts "7""
[[nodiscard]] std::string detail_of(const Choice& choice, const Answer& answer);

/// Its probability, or which special reading it is.
[[nodiscard]] std::string standing_of(const Choice& choice);

/// Why nothing was inserted, with the regex and what to do instead.
[[nodiscard]] std::string refusal_of(const Proposal& proposal);

/// For notifications, which VS Code searches for links.
[[nodiscard]] std::string plain_message(std::string_view text);

/// One paragraph that renders as the text itself.
[[nodiscard]] std::string markdown_text(std::string_view text);

/// Markdown for text that is printable and on one line.
[[nodiscard]] std::string code_span(std::string_view text);

/// The URLs that a hover may link to. Any may be unset.
struct Links {
  std::function<std::string(const Choice&)> apply;
  std::string refine;
  std::string choose;
};

enum class Markup { markdown, plain_text };

/// The first regex and a few alternatives, and below them, where it may take scrolling, the notes
/// and an explanation: the one given, which is markup already, or else that of the first regex.
[[nodiscard]] std::string hover_text(const Proposal& proposal, Markup markup,
                                     const Links& links = {}, const std::string& explanation = {});

/// A hover that holds only a message.
[[nodiscard]] std::string hover_text(std::string_view message, Markup markup);

}  // namespace inferex::server
