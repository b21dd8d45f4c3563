// From ranges in a document to selected lines and their samples.
#pragma once

#include <deque>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "protocol/text.h"
#include "server/lsp/question.h"
#include "server/selection/samples.h"

namespace inferex::server {

/// A selection of whole lines often ends at the start of the next one. This takes that break off.
[[nodiscard]] protocol::Span without_final_break(const protocol::Text& text, protocol::Span span);

/// Like `Text::slice`, but a long copy can be cancelled.
[[nodiscard]] std::string copy_of(const protocol::Text& text, protocol::Span span,
                                  const std::stop_token& stop);

[[nodiscard]] bool is_blank_line(const protocol::Text& text, protocol::Span line);
[[nodiscard]] std::string indentation_at(const protocol::Text& text, std::size_t offset);
/// Whether the line ends in CRLF; the last, which has no break, is taken to be like the first.
[[nodiscard]] bool has_crlf_near(const protocol::Text& text, std::size_t offset);

/// Holds a copy of the selected text, cut into lines.
class Selection {
 public:
  /// Empty ranges are ignored, unless all are empty: then each stands for its line. Throws
  /// LimitError or Cancelled.
  Selection(const protocol::Text& text, std::span<const protocol::Range> ranges,
            const std::stop_token& stop = {});
  Selection(const protocol::Text& text, std::vector<protocol::Span> spans,
            const std::stop_token& stop = {});

  /// In document order; none is blank.
  [[nodiscard]] std::vector<SelectedLine>& lines() { return lines_; }
  [[nodiscard]] std::span<const SelectedLine> lines() const { return lines_; }
  [[nodiscard]] std::span<const protocol::Span> spans() const { return spans_; }

  /// Drops the lines whose selected part overlaps the span.
  void leave_out(protocol::Span span);

  /// If each part is exactly the contents of a string, selects the quotes too.
  void take_in_quotes(const Syntax& syntax);

  // Both need at least one line.
  /// From the first line to the last, without the first's indentation.
  [[nodiscard]] protocol::Span extent() const;
  /// Of the least indented line.
  [[nodiscard]] std::string indentation() const;

 private:
  /// A range with some of the text around it.
  struct Excerpt {
    std::size_t offset = 0;
    std::string text;

    [[nodiscard]] bool holds(std::string_view part) const;
  };

  void add(protocol::Span span, const std::stop_token& stop);
  [[nodiscard]] std::size_t offset_of(std::string_view part) const;

  const protocol::Text& text_;
  std::vector<protocol::Span> spans_;
  std::deque<Excerpt> excerpts_;
  std::vector<SelectedLine> lines_;
};

/// Throws InputError if the selection gives nothing.
[[nodiscard]] Samples samples_in(Selection& selection, const Syntax& syntax, LeadingComment leading,
                                 const std::stop_token& stop);

/// Leaves regexes out of the selection, and reads the rest. Throws InputError if that
/// gives nothing.
[[nodiscard]] Samples samples_in(Selection& selection, const Question& question,
                                 LeadingComment leading, const std::stop_token& stop);

}  // namespace inferex::server
