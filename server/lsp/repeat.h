// "Repeat this edit": from a document's latest edits to the changes of its other lines.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.h"
#include "server/host/replace_command.h"
#include "server/lsp/edit_history.h"

namespace inferex::server {

struct RepeatQuestion {
  protocol::Text text;
  EditHistory history;
  /// An older text, such as the saved one. It stands in for the history.
  std::optional<std::string_view> earlier;
  /// If they take in further whole lines, only those change.
  std::vector<protocol::Range> ranges;
  /// Lines that must stay as they are.
  std::vector<std::size_t> keep;
  /// The editor's own search and replace.
  ReplaceTool tool;
  /// Which of the rewrites to show.
  std::size_t choice = 0;
  std::size_t top = 0;
};

/// Does its work in the constructor, which throws InputError, LimitError or Cancelled.
class Repetition {
 public:
  explicit Repetition(const RepeatQuestion& question);
  Repetition(const Repetition&) = delete;
  Repetition& operator=(const Repetition&) = delete;
  ~Repetition() = default;

  /// Why there is nothing to preview, if so. Then the rest is void.
  std::string refusal;
  bool found_no_edit = false;

  std::vector<WrittenRewrite> rewrites;
  std::size_t choice = 0;
  std::vector<ChangedLine> changes;
  std::vector<std::string> notes;

  /// "Repeat the edit of line 3 on 12 lines"
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::string_view line(std::size_t index) const { return lines_[index]; }
  /// Leaves what the old and the new line share at their ends.
  [[nodiscard]] protocol::TextEdit edit_for(const ChangedLine& change) const;
  [[nodiscard]] std::vector<protocol::TextEdit> edits() const;
  /// The chosen rewrite, or one that does the same to the document, as the tool takes it.
  [[nodiscard]] std::optional<WrittenRewrite> written_as(ReplaceTool tool) const;

 private:
  bool try_reading(std::vector<EditedLine> reading, bool learns_from_kept);
  void learn_from_kept(const std::vector<EditedLine>& reading);
  void narrow_to_selection();
  [[nodiscard]] std::vector<ChangedLine> changes_by(const Rewrite& rewrite) const;

  const RepeatQuestion& question_;
  std::string text_;
  std::vector<std::string_view> lines_;
  std::vector<EditedLine> edited_;
  std::vector<LinePair> pairs_;
  RewriteRequest request_;
  /// The index of the request's first line.
  std::size_t first_ = 0;
};

}  // namespace inferex::server
