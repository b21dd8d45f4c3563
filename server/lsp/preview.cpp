#include "server/lsp/preview.h"

#include <algorithm>

#include "server/lsp/sampled.h"
#include "server/lsp/selection.h"
#include "server/selection/likeness.h"

namespace inferex::server {
namespace {

using protocol::Span;

/// A handful of log lines.
constexpr std::size_t bytes_previewed = 2048;
constexpr std::size_t ranges_previewed = 16;

std::vector<Span> first_spans(const Question& question, bool& is_whole) {
  const protocol::Text& text = question.text;
  const bool has_selection = question.has_selection();
  std::vector<Span> spans;
  for (const protocol::Range& range : question.ranges) {
    if (has_selection && range.empty()) continue;
    Span span = text.span_of(range);
    if (!has_selection) span = text.line_at(span.begin);
    is_whole = span.size() <= bytes_previewed && spans.size() + 1 < ranges_previewed;
    if (span.size() > bytes_previewed) {
      // Whole lines, unless the first two are longer than that.
      const std::size_t cut =
          text.span_of(text.range_of({span.begin, span.begin + bytes_previewed})).end;
      const std::size_t last = text.line_at(cut).begin;
      span.end = last > span.begin && text.line_at(last - 1).begin > span.begin ? last : cut;
    }
    spans.push_back(span);
    if (!is_whole) break;
  }
  std::sort(spans.begin(), spans.end());
  return spans;
}

}  // namespace

Preview::Preview(const Question& question) {
  bool is_whole = true;
  Selection selection(question.text, first_spans(question, is_whole));
  is_blank = selection.lines().empty() && is_whole;
  const std::size_t lines = selection.lines().size();
  leave_out_regexes(selection, question);
  const bool holds_regex = selection.lines().size() < lines;
  if (question.syntax.is_code) selection.take_in_quotes(question.syntax);
  samples = read_samples(selection.lines(), question.syntax, LeadingComment::may_describe);
  looks_like_samples = look_like_samples(samples, question.syntax);
  const bool is_list =
      samples.values.size() > 1 && (samples.layout.quoted || samples.layout.commented);
  may_be_samples = !is_blank && (looks_like_samples || is_list || holds_regex ||
                                 question.syntax.notation == nullptr);
}

}  // namespace inferex::server
