#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "protocol/text.h"
#include "server/lsp/answer.h"

namespace inferex::server {

/// The regexes that were offered for a document. They are recognised by their text rather than
/// tracked through edits, so they survive undo and moving, whoever applied the edit. Cheap to copy.
class InsertedRegexes {
 public:
  void remember(const std::shared_ptr<const Answer>& answer);
  /// Forgets those that hold on to many samples.
  void forget_large();

  /// The regex that a cursor, or a selection within one line, touches. Quick in any document.
  [[nodiscard]] std::optional<Proposal> at(const protocol::Text& text, protocol::Span span) const;

  /// Those that are in the text, newest first.
  [[nodiscard]] std::vector<Proposal> all_in(const protocol::Text& text,
                                             const std::stop_token& stop) const;

  /// Drops the lines whose selected part holds a regex.
  void remove_from(std::vector<SelectedLine>& lines) const;

 private:
  struct Known {
    std::shared_ptr<const Answer> answer;
    std::string_view literal;

    /// Where the literal stands in the line as a regex, at or after `from`.
    [[nodiscard]] std::size_t find_in(std::string_view line, std::size_t from = 0) const;
    [[nodiscard]] Proposal at(const protocol::Text& text, std::size_t offset) const;
  };

  void forget_oldest();

  /// Newest first.
  std::vector<Known> known_;
};

}  // namespace inferex::server
