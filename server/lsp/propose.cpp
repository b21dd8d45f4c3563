#include "server/lsp/propose.h"

#include <algorithm>
#include <iterator>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "server/lsp/destination.h"
#include "server/lsp/sampled.h"
#include "server/lsp/selection.h"
#include "server/lsp/survey.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Span;

/// What to infer from, and where the result goes.
struct Subject {
  std::shared_ptr<const Samples> samples;
  Destination destination;
  std::vector<Span> selected;
  Negatives brought_negatives;
  /// The regex in the file, whose place the result takes.
  std::optional<Sampled> in_file;
  std::size_t confirmed = 0;
};

RunOn run_on_of(const Question& question, const Samples& samples, std::size_t offset) {
  if (samples.values.empty() || !samples.layout.is_whole_lines()) return question.style.run_on;
  return has_crlf_near(question.text, offset) ? RunOn::crlf_lines : RunOn::lines;
}

Subject sampled_subject(const Question& question, Sampled sampled) {
  const Span whole = sampled.regex.whole;
  Style style = question.style;
  style.run_on = run_on_of(question, sampled.samples, whole.begin);
  if (question.purpose != Purpose::search) style.host.dialect = sampled.regex.dialect;
  return {.samples = std::make_shared<const Samples>(sampled.samples),
          .destination = {{.range = question.text.range_of(whole),
                           .current = question.text.slice(whole)},
                          std::move(style)},
          .selected = {sampled.lines, whole},
          .in_file = std::move(sampled)};
}

/// A regex that is inferred again stays as it was written, though the settings may have changed.
Subject inserted_subject(const Question& question, const Proposal& inserted) {
  const Answer& answer = *inserted.answer;
  Style style = question.style;
  style.named_groups |= answer.style.named_groups;
  style.exactly |= answer.style.exactly;
  style.field_edits.insert(style.field_edits.begin(), answer.style.field_edits.begin(),
                           answer.style.field_edits.end());
  const auto in_use = std::ranges::find(answer.choices, inserted.target.current, &Choice::written);
  style.every_line |= answer.style.every_line ||
                      (in_use != answer.choices.end() && in_use->kind == Choice::Kind::every_line);
  style.run_on = answer.style.run_on;
  if (question.purpose != Purpose::copy && question.purpose != Purpose::search &&
      answer.style.quoting != Quoting{}) {
    style.host = answer.style.host;
    style.anchors = answer.style.anchors;
    style.quoting = answer.style.quoting;
  }
  return {.samples = answer.samples,
          .destination = {inserted.target, std::move(style), answer.shares_line},
          .selected = {question.text.span_of(inserted.target.range)},
          .brought_negatives = answer.brought_negatives,
          .confirmed = answer.confirmed};
}

Subject selected_subject(const Question& question, const std::stop_token& stop) {
  const bool described = !question.description.empty();
  Selection selection(question.text, question.ranges, stop);
  Samples samples = samples_in(selection, question,
                               described ? LeadingComment::is_sample : question.leading, stop);
  if (described) samples.description = question.description;
  if (question.purpose == Purpose::review) {
    if (auto below = regex_below(question, selection.extent(), samples))
      return sampled_subject(question, std::move(*below));
  }
  const protocol::Position end = question.text.position_of(selection.extent().end);
  Destination destination{{.range = {end, end}}, question.style};
  if (question.purpose == Purpose::insert || question.purpose == Purpose::review) {
    destination = below_samples(question, selection, samples, stop);
  } else if (question.purpose == Purpose::replace) {
    destination = instead_of_samples(question, selection, samples, stop);
  }
  destination.style.run_on = run_on_of(question, samples, selection.extent().begin);
  return {.samples = std::make_shared<const Samples>(std::move(samples)),
          .destination = std::move(destination),
          .selected = {selection.spans().begin(), selection.spans().end()}};
}

Subject own_subject(const Question& question, const std::stop_token& stop) {
  const protocol::Text& text = question.text;
  if (question.description.empty() && question.ranges.size() == 1) {
    const Span span = without_final_break(text, text.span_of(question.ranges[0]));
    if (const auto inserted = question.last_answer.at(text, span)) {
      return inserted_subject(question, *inserted);
    }
    const Span line = text.line_at(span.begin);
    // A selection of the regex's whole line starts before it.
    for (RegexInFile& regex : span.end <= line.end && line.size() <= limits::line_bytes
                                  ? finder_for(question).within(span)
                                  : std::vector<RegexInFile>()) {
      if (auto sampled = with_samples_above(question, std::move(regex)))
        return sampled_subject(question, std::move(*sampled));
    }
  } else if (!question.description.empty() && !question.has_selection()) {
    return {
        .samples = std::make_shared<const Samples>(Samples{.description = question.description}),
        .destination = at_cursor(question, stop)};
  }
  return selected_subject(question, stop);
}

Subject subject_of(const Question& question, const std::stop_token& stop) {
  if (question.purpose != Purpose::here) return own_subject(question, stop);
  if (!question.samples_from) {
    throw InputError("no samples yet: select some in any file, then come back here");
  }
  Question source = *question.samples_from;
  source.purpose = Purpose::copy;
  Subject subject = own_subject(source, stop);
  Destination destination = at_cursor(question, stop);
  destination.style.run_on = subject.destination.style.run_on;
  return {.samples = std::move(subject.samples),
          .destination = std::move(destination),
          .brought_negatives = united(subject.brought_negatives, source.negatives)};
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

std::string why_unwritten(const Pattern& pattern, const Style& style) {
  if (!misses_unicode_mode(pattern, style.host.dialect, style.quoting)) {
    return "the regex would end the string or the comment that it goes into";
  }
  return std::string("the regex needs ") +
         (style.quoting.lacks == UnicodeMode::flag ? "the u flag" : "UTF mode, (*UTF)") +
         ", which cannot safely be added to the pattern that it goes into";
}

/// A candidate that the target cannot hold is left out, unless it is the best: then all are
/// refused.
void add_choices(Answer& answer, Destination& destination, Result result) {
  Target& target = destination.target;
  Quoting& quoting = answer.style.quoting;
  if (destination.with_unicode_mode && !result.candidates.empty() &&
      misses_unicode_mode(result.candidates[0].pattern, answer.style.host.dialect, quoting)) {
    target = *destination.with_unicode_mode;
    quoting.lacks = UnicodeMode::none;
  }
  answer.notes.insert(result.candidates.empty() ? answer.notes.begin() : answer.notes.end(),
                      result.notes.begin(), result.notes.end());
  const auto add = [&](Choice::Kind kind, Candidate& candidate) {
    Literal literal = host_literal(candidate.pattern, answer.style.host);
    const auto text =
        written(candidate.pattern, answer.style.host.dialect, literal.text, answer.style.quoting);
    if (!text && answer.choices.empty()) {
      target = {.range = {target.range.end, target.range.end},
                .refusal = why_unwritten(candidate.pattern, answer.style)};
    }
    if (!text && target.refusal.empty()) return;
    add_new_notes(answer.notes, literal.notes, answer.choices.size());
    answer.choices.push_back(
        {kind, std::move(candidate), literal.text, text.value_or(literal.text)});
  };
  for (Candidate& candidate : result.candidates) add(Choice::Kind::ranked, candidate);
  if (answer.choices.empty()) {
    if (answer.notes.empty()) answer.notes.emplace_back("no regex was found");
    return;
  }
  if (!destination.warning.empty()) answer.notes.emplace_back(destination.warning);
  if (result.without_odd_line) add(Choice::Kind::without_odd_line, *result.without_odd_line);
  if (result.every_line) add(Choice::Kind::every_line, *result.every_line);
  if (result.widened) add(Choice::Kind::widened, *result.widened);
}

std::size_t bytes_of(const Samples& samples) {
  std::size_t bytes = 0;
  for (const std::string& value : samples.values) bytes += sizeof(std::string) + value.size();
  return bytes;
}

Style style_for(const Question& question, const Subject& subject) {
  Style style = subject.destination.style;
  if (question.purpose == Purpose::search) {
    style.host.style = LiteralStyle::bare;
    style.run_on = RunOn::values;  // An editor's search sees no line breaks.
    style.anchors = style.anchors && !subject.samples->values.empty() &&
                    subject.samples->layout.is_whole_lines();
  }
  return style;
}

/// Plain text names no engine, and there a CRLF file gives the regex that any other does.
RunOn run_on_for(const Style& style) {
  const bool names_engine =
      style.host.dialect != Host{}.dialect || style.host.style != Host{}.style;
  return style.run_on == RunOn::crlf_lines && !names_engine ? RunOn::lines : style.run_on;
}

/// A boundary would be wrong beside the rest of a pattern, or for samples cut out of longer words.
bool stands_for_tokens(const Answer& answer) {
  const Layout& layout = answer.samples->layout;
  return !answer.style.quoting.joins_a_pattern && (!layout.partial || layout.whole_words);
}

void add_verdict(Subject& subject, const Verdict& verdict) {
  if (verdict.matches) {
    auto samples = std::make_shared<Samples>(*subject.samples);
    samples->values.push_back(verdict.text);
    subject.samples = std::move(samples);
    ++subject.confirmed;
  } else {
    subject.brought_negatives =
        united(subject.brought_negatives,
               std::make_shared<const std::vector<std::string>>(1, verdict.text));
  }
}

/// Writes each choice in the quotes of the file's regex, and drops those that they cannot hold.
void write_in_place(Answer& answer, const Question& question, const RegexInFile& regex) {
  const bool has_unicode_flag = regex.flags.find_first_of("uv") != std::string::npos;
  for (Choice& choice : answer.choices) {
    const Pattern& pattern = choice.candidate.pattern;
    const bool has_flags = !pattern.needs_unicode_flag || has_unicode_flag ||
                           answer.style.host.style == LiteralStyle::bare;
    choice.written =
        has_flags ? finder_for(question).with_pattern(regex, pattern.text).value_or("") : "";
  }
  std::erase_if(answer.choices, [](const Choice& choice) { return choice.written.empty(); });
}

Proposal answer(const Question& question, Subject subject, const std::stop_token& stop) {
  Target& target = subject.destination.target;
  Answer answer{.samples = subject.samples,
                .sample_bytes = bytes_of(*subject.samples),
                .negatives = question.negatives,
                .brought_negatives = subject.brought_negatives,
                .style = style_for(question, subject),
                .line = target.range.start.line,
                .shares_line = subject.destination.shares_line};
  const Samples& samples = *answer.samples;
  const Negatives marked = united(answer.brought_negatives, answer.negatives);
  const std::vector<std::string_view> examples = unmarked(samples, *marked, answer.notes);
  const std::vector<std::string_view> negatives(marked->begin(), marked->end());
  throw_if_cancelled(stop);
  std::optional<Survey> survey;
  std::vector<std::string_view> context;
  if (question.survey) survey.emplace(question.text, samples.layout, question.syntax, stop);
  if (survey && !examples.empty()) context = survey->context(subject.selected);

  Result result =
      infer({.examples = examples,
             .negatives = negatives,
             .description = answer.style.exactly ? std::string_view() : samples.description,
             .context = context,
             .top = answer.style.top,
             .print = {.dialect = answer.style.host.dialect,
                       .anchors = answer.style.anchors,
                       .whole_tokens = stands_for_tokens(answer),
                       .run_on = run_on_for(answer.style)},
             .named_groups = answer.style.named_groups,
             .field_edits = answer.style.field_edits,
             .log_parser = question.log_parser,
             .may_leave_out = !answer.style.every_line,
             .confirmed = std::min(subject.confirmed, examples.size()),
             .exactly = answer.style.exactly,
             .ask = question.ask,
             .stop = stop});
  answer.to_ask = std::move(result.question);
  answer.fields = std::move(result.fields);
  answer.exported = std::move(result.exported);
  answer.export_notes = std::move(result.export_notes);
  answer.confirmed = subject.confirmed;
  if (result.every_line)
    result.notes.front() += " To take them in, use \"Cover every line\" on the regex.";
  add_choices(answer, subject.destination, std::move(result));
  if (subject.in_file && question.purpose != Purpose::search) {
    write_in_place(answer, question, subject.in_file->regex);
    const bool wants_another =
        question.verdict || question.edits_fields || question.style.every_line;
    if (!wants_another) put_first(answer, *subject.in_file, target.current);
    if (answer.choices.empty()) answer.notes = {"the regex's quotes cannot hold the new one"};
  }
  if (survey && !answer.choices.empty()) {
    survey->find_matches(answer.choices, answer.style.anchors, question.matches_in);
    if (answer.choices[0].kind != Choice::Kind::in_file)
      answer.explanation =
          explain(answer.choices[0].candidate.hypothesis, answer.style.host.dialect);
  }
  return {std::make_shared<const Answer>(std::move(answer)), std::move(target)};
}

}  // namespace

Proposal propose(const Question& question, const std::stop_token& stop) {
  Subject subject = subject_of(question, stop);
  if (question.verdict) add_verdict(subject, *question.verdict);
  return answer(question, std::move(subject), stop);
}

Negatives united(const Negatives& a, const Negatives& b) {
  if (!a) return b;
  std::vector<std::string> lines;
  std::set_union(a->begin(), a->end(), b->begin(), b->end(), std::back_inserter(lines));
  if (lines.size() == b->size()) return b;
  return std::make_shared<const std::vector<std::string>>(std::move(lines));
}

}  // namespace inferex::server
