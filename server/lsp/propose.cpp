#include "server/lsp/propose.h"

#include <algorithm>
#include <functional>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "protocol/screening.h"
#include "server/lsp/selection.h"
#include "server/lsp/survey.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Span;

/// What to infer from, and where the result goes.
struct Subject {
  std::shared_ptr<const Samples> samples;
  Target target;
  std::vector<Span> selected;
  bool named_groups = false;
  bool shares_line = false;
};

Subject subject_of(const Proposal& inserted, const protocol::Text& text) {
  return {.samples = inserted.answer->samples,
          .target = inserted.target,
          .selected = {text.span_of(inserted.target.range)},
          .named_groups = inserted.answer->style.named_groups,
          .shares_line = inserted.answer->shares_line};
}

Samples samples_in(Selection& selection, const Question& question, LeadingComment leading,
                   const std::stop_token& stop) {
  question.inserted.remove_from(selection.lines());
  // A literal brings its own delimiters, so it cannot go between the string's.
  if (question.syntax.is_code && question.style.host.style != LiteralStyle::bare) {
    selection.take_in_quotes(question.syntax);
  }
  Samples samples = read_samples(selection.lines(), question.syntax, leading, stop);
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

Subject selected_subject(const Question& question, const std::stop_token& stop) {
  const bool described = !question.description.empty();
  Selection selection(question.text, question.ranges, stop);
  Samples samples = samples_in(selection, question,
                               described ? LeadingComment::is_sample : question.leading, stop);
  if (described) samples.description = question.description;
  const bool replaces = question.purpose == Purpose::replace;
  return {.samples = std::make_shared<const Samples>(std::move(samples)),
          .target = replaces ? selection.in_place() : selection.below(),
          .selected = {selection.spans().begin(), selection.spans().end()},
          .shares_line = replaces};
}

Subject subject_of(const Question& question, const std::stop_token& stop) {
  const protocol::Text& text = question.text;
  const std::vector<protocol::Range>& ranges = question.ranges;
  const Span first = without_final_break(text, text.span_of(ranges.at(0)));
  if (question.description.empty()) {
    const auto inserted = ranges.size() == 1 ? question.inserted.at(text, first) : std::nullopt;
    if (inserted) return subject_of(*inserted, text);
  } else if (std::all_of(ranges.begin(), ranges.end(), std::mem_fn(&protocol::Range::empty))) {
    return {
        .samples = std::make_shared<const Samples>(Samples{.description = question.description}),
        .target = target_at_cursor(text, first.begin)};
  }
  return selected_subject(question, stop);
}

/// The mark is the later and more particular wish, so it wins over the selection.
std::vector<std::string_view> unmarked(const Samples& samples,
                                       const std::vector<std::string>& negatives,
                                       std::vector<std::string>& notes) {
  std::vector<std::string_view> examples;
  std::vector<std::string_view> marked;
  for (const std::string& value : samples.values) {
    const bool is_marked = std::binary_search(negatives.begin(), negatives.end(), value);
    (is_marked ? marked : examples).push_back(value);
  }
  if (marked.empty()) return examples;
  const std::string which =
      excerpt(marked[0]) +
      (marked.size() == 1 ? " is" : " and " + counted(marked.size() - 1, "other line") + " are");
  const std::string clash = which + " both selected and marked \"must not match\"";
  if (examples.empty()) throw InputError(clash + "; clear the marks or select other lines");
  notes.push_back(clash + "; the mark wins");
  return examples;
}

void add_choices(Answer& answer, Result result) {
  answer.notes.insert(result.candidates.empty() ? answer.notes.begin() : answer.notes.end(),
                      result.notes.begin(), result.notes.end());
  const auto add = [&](Choice::Kind kind, Candidate& candidate) {
    Literal literal = host_literal(candidate.pattern, answer.style.host);
    add_new_notes(answer.notes, literal.notes, answer.choices.size());
    answer.choices.push_back({kind, std::move(candidate), std::move(literal.text)});
  };
  for (Candidate& candidate : result.candidates) add(Choice::Kind::ranked, candidate);
  if (answer.choices.empty()) {
    if (answer.notes.empty()) answer.notes.emplace_back("no regex was found");
    return;
  }
  if (result.without_odd_line) add(Choice::Kind::without_odd_line, *result.without_odd_line);
  if (result.widened) add(Choice::Kind::widened, *result.widened);
}

std::size_t bytes_of(const Samples& samples) {
  std::size_t bytes = 0;
  for (const std::string& value : samples.values) bytes += sizeof(std::string) + value.size();
  return bytes;
}

Style style_for(const Question& question, const Subject& subject) {
  Style style = question.style;
  style.named_groups |= subject.named_groups;
  if (question.purpose == Purpose::search) {
    style.host.style = LiteralStyle::bare;
    style.anchors = style.anchors && !subject.samples->values.empty() &&
                    subject.samples->layout.is_whole_lines();
  }
  return style;
}

Proposal answer(const Question& question, Subject subject, const std::stop_token& stop) {
  Answer answer{.samples = subject.samples,
                .sample_bytes = bytes_of(*subject.samples),
                .negatives = question.negatives,
                .style = style_for(question, subject),
                .line = subject.target.range.start.line,
                .shares_line = subject.shares_line};
  const Samples& samples = *answer.samples;
  const std::vector<std::string_view> examples =
      unmarked(samples, *question.negatives, answer.notes);
  const std::vector<std::string_view> negatives(question.negatives->begin(),
                                                question.negatives->end());
  throw_if_cancelled(stop);
  std::optional<Survey> survey;
  std::vector<std::string_view> context;
  if (question.survey) survey.emplace(question.text, samples.layout, question.syntax, stop);
  if (survey && !examples.empty()) context = survey->context(subject.selected);

  add_choices(
      answer,
      infer({.examples = examples,
             .negatives = negatives,
             .description = samples.description,
             .context = context,
             .top = answer.style.top,
             .print = {.dialect = answer.style.host.dialect, .anchors = answer.style.anchors},
             .named_groups = answer.style.named_groups,
             .stop = stop}));
  if (survey && !answer.choices.empty()) {
    survey->find_matches(answer.choices, question.matches_in);
    answer.explanation = explain(answer.choices[0].candidate.hypothesis, answer.style.host.dialect);
  }
  return {std::make_shared<const Answer>(std::move(answer)), std::move(subject.target)};
}

}  // namespace

Proposal propose(const Question& question, const std::stop_token& stop) {
  return answer(question, subject_of(question, stop), stop);
}

Negatives with_selection_as_negatives(const Question& question, const std::stop_token& stop) {
  Selection selection(question.text, question.ranges, stop);
  std::vector<std::string> lines =
      samples_in(selection, question, LeadingComment::is_sample, stop).values;
  lines.insert(lines.end(), question.negatives->begin(), question.negatives->end());
  std::sort(lines.begin(), lines.end());
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return std::make_shared<const std::vector<std::string>>(std::move(lines));
}

}  // namespace inferex::server
