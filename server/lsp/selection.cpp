#include "server/lsp/selection.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "protocol/message.h"
#include "server/limits.h"
#include "server/lsp/sampled.h"
#include "server/selection/quoted.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Range;
using protocol::Span;
using protocol::Text;

/// Enough of the rest of a line to see its indentation and markers. A line may be megabytes long.
constexpr std::size_t line_margin = 256;

[[noreturn]] void refuse(const std::string& limit) {
  throw LimitError("the selection is over the limit of " + limit);
}

std::vector<Span> spans_of(const Text& text, std::span<const Range> ranges,
                           const std::stop_token& stop) {
  if (ranges.size() > limits::selection_ranges) refuse(counted(limits::selection_ranges, "range"));
  std::vector<Span> spans;
  for (const Range& range : ranges) {
    throw_if_cancelled(stop);
    spans.push_back(text.span_of(range));
  }
  if (std::all_of(ranges.begin(), ranges.end(), std::mem_fn(&Range::empty))) {
    for (Span& span : spans) span = text.line_at(span.begin);
  }
  std::erase_if(spans, std::mem_fn(&Span::empty));
  std::sort(spans.begin(), spans.end());
  spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
  return spans;
}

std::string line_start(const Text& text, Span line) {
  return text.slice({line.begin, std::min(line.end, line.begin + line_margin)});
}

}  // namespace

bool is_blank_line(const Text& text, Span line) {
  return line.size() <= line_margin && is_blank(line_start(text, line));
}

std::string indentation_at(const Text& text, std::size_t offset) {
  const std::string start = line_start(text, text.line_at(offset));
  std::string_view line = start;
  consume(line, byte_order_mark);
  return std::string(indentation_of(line));
}

bool has_crlf_near(const Text& text, std::size_t offset) {
  const std::size_t end = text.line_at(offset).end;
  const std::size_t model = end < text.size() ? end : text.line_at(0).end;
  return model < text.size() && text.slice({model, model + 1}) == "\r";
}

Span without_final_break(const Text& text, Span span) {
  if (span.empty() || text.line_at(span.end).begin != span.end) return span;
  return {span.begin, std::max(span.begin, text.line_at(span.end - 1).end)};
}

std::string copy_of(const Text& text, Span span, const std::stop_token& stop) {
  constexpr std::size_t step = 65536;
  std::string copy;
  copy.reserve(span.size());
  for (std::size_t at = span.begin; at < span.end; at += step) {
    throw_if_cancelled(stop);
    copy += text.slice({at, std::min(at + step, span.end)});
  }
  return copy;
}

Selection::Selection(const Text& text, std::span<const Range> ranges, const std::stop_token& stop)
    : Selection(text, spans_of(text, ranges, stop), stop) {}

Selection::Selection(const Text& text, std::vector<Span> spans, const std::stop_token& stop)
    : text_(text), spans_(std::move(spans)) {
  std::size_t bytes = 0;
  for (const Span span : spans_) bytes += span.size();
  if (bytes > limits::selection_bytes)
    refuse(std::to_string(limits::selection_bytes >> 20) + " MiB");
  for (const Span span : spans_) add(without_final_break(text, span), stop);
}

void Selection::add(Span span, const std::stop_token& stop) {
  const std::size_t begin =
      span.begin - std::min(line_margin, span.begin - text_.line_at(span.begin).begin);
  const std::size_t end = std::clamp(text_.line_at(span.end).end, span.end, span.end + line_margin);
  const std::string_view excerpt =
      excerpts_.emplace_back(Excerpt{begin, copy_of(text_, {begin, end}, stop)}).text;
  const std::string_view selected = excerpt.substr(span.begin - begin, span.size());
  for (std::string_view rest = excerpt; !rest.empty();) {
    throw_if_cancelled(stop);
    const std::string_view line = take_line(rest);
    const auto* first = std::clamp(selected.begin(), line.begin(), line.end());
    const std::string_view part(first, std::clamp(selected.end(), first, line.end()));
    if (!is_blank(part)) lines_.push_back({line, part});
    if (lines_.size() > limits::selection_lines) refuse(counted(limits::selection_lines, "line"));
  }
}

void Selection::take_in_quotes(const Syntax& syntax) {
  std::vector<SelectedLine> quoted;
  for (const SelectedLine& selected : lines_) {
    const std::vector<Quoted> strings = strings_in(selected.line, syntax);
    const auto string = std::find_if(strings.begin(), strings.end(), [&](const Quoted& each) {
      return each.written.data() == selected.part.data() && each.written == selected.part;
    });
    if (string == strings.end()) return;
    quoted.push_back({selected.line, string->whole});
  }
  lines_ = std::move(quoted);
}

bool Selection::Excerpt::holds(std::string_view part) const {
  return std::less_equal()(text.data(), part.data()) &&
         std::less_equal()(part.data() + part.size(), text.data() + text.size());
}

std::size_t Selection::offset_of(std::string_view part) const {
  const auto excerpt = std::find_if(excerpts_.begin(), excerpts_.end(),
                                    [&](const Excerpt& each) { return each.holds(part); });
  return excerpt->offset + offset_in(excerpt->text, part);
}

void Selection::leave_out(Span span) {
  // Only the excerpts that hold it are searched, since there may be very many.
  for (const Excerpt& each : excerpts_) {
    if (span.end <= each.offset || span.begin >= each.offset + each.text.size()) continue;
    std::erase_if(lines_, [&](const SelectedLine& line) {
      if (!each.holds(line.part)) return false;
      const std::size_t begin = each.offset + offset_in(each.text, line.part);
      return begin < span.end && span.begin < begin + line.part.size();
    });
  }
}

Span Selection::extent() const {
  const SelectedLine& first = lines_.front();
  const SelectedLine& last = lines_.back();
  return {std::max(offset_of(first.part), offset_of(trim_start(first.line))),
          offset_of(last.part) + last.part.size()};
}

std::string Selection::indentation() const {
  const auto least =
      std::min_element(lines_.begin(), lines_.end(), [](const auto& a, const auto& b) {
        return indentation_of(a.line).size() < indentation_of(b.line).size();
      });
  return indentation_at(text_, offset_of(least->part));
}

Samples samples_in(Selection& selection, const Question& question, LeadingComment leading,
                   const std::stop_token& stop) {
  leave_out_regexes(selection, question);
  return samples_in(selection, question.syntax, leading, stop);
}

Samples samples_in(Selection& selection, const Syntax& syntax, LeadingComment leading,
                   const std::stop_token& stop) {
  if (syntax.is_code) selection.take_in_quotes(syntax);
  Samples samples = read_samples(selection.lines(), syntax, leading, stop);
  if (samples.values.empty() && samples.description.empty()) {
    throw InputError("no samples: select some lines or text first");
  }
  for (const SelectedLine& line : selection.lines()) {
    if (line.part.find(protocol::substitute) == std::string_view::npos) continue;
    throw InputError(excerpt(line.part) +
                     " is not valid Unicode; reopen the file in its own encoding, such as Latin-1");
  }
  return samples;
}

}  // namespace inferex::server
