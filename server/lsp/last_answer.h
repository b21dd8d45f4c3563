#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "protocol/text.h"
#include "server/lsp/answer.h"

namespace inferex::server {

/// The candidates last offered in a document, so that the one just inserted can be swapped or
/// refined though its samples are elsewhere, or gone. It is known by its text, so it survives undo,
/// whoever applied the edit. Any older regex is just a regex in the file: see sampled.h.
class LastAnswer {
 public:
  LastAnswer() = default;
  explicit LastAnswer(std::shared_ptr<const Answer> answer) : answer_(std::move(answer)) {}

  [[nodiscard]] bool empty() const { return !answer_; }

  /// Its regex that a cursor, or a selection within one line, touches. Quick in any document.
  [[nodiscard]] std::optional<Proposal> at(const protocol::Text& text, protocol::Span span) const;
  /// Its regex that is nearest to where it was put.
  [[nodiscard]] std::optional<Proposal> in(const protocol::Text& text) const;

 private:
  /// Where the choice stands in the line as a regex, at or after `from`.
  [[nodiscard]] std::size_t find(const Choice& choice, std::string_view line,
                                 std::size_t from) const;
  [[nodiscard]] Proposal placed(const Choice& choice, const protocol::Text& text,
                                std::size_t offset) const;

  std::shared_ptr<const Answer> answer_;
};

}  // namespace inferex::server
