#include "server/lsp/sampled.h"

#include <algorithm>

#include "engine/automata/comparison.h"
#include "engine/automata/matcher.h"
#include "engine/repair/repair.h"
#include "engine/source/lower.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"
#include "server/host/regex_look.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// How much above a regex is read as its samples, and how much of a selection's end is searched for
/// regexes.
constexpr std::size_t most_lines_above = 64;
constexpr std::size_t most_bytes_near = 16384;

std::optional<Regex> whole_language_of(const RegexInFile& regex) {
  if (!regex.obstacle.empty()) return std::nullopt;
  try {
    source::Lowered lowered = source::lower(
        source::read(regex.pattern, regex.dialect, source::flags_of(regex.flags, regex.dialect)));
    return lowered.exact ? std::optional(std::move(lowered.regex)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

/// Whether its lines hold nothing else but marks, such as a comment's or a semicolon.
bool stands_alone(const protocol::Text& text, const RegexInFile& regex) {
  const protocol::Span before{text.line_at(regex.whole.begin).begin, regex.whole.begin};
  const protocol::Span after{regex.whole.end, text.line_at(regex.whole.end).end};
  return before.size() + after.size() < most_bytes_near &&
         std::ranges::none_of(text.slice(before) + text.slice(after), is_word_character);
}

Samples samples_between(const Question& question, protocol::Span lines) {
  Selection selection(question.text, std::vector{lines});
  return read_samples(selection.lines(), question.syntax, LeadingComment::is_sample);
}

/// Empty if it is blank or long, or there is none.
protocol::Span line_above(const protocol::Text& text, std::size_t offset) {
  const std::size_t start = text.line_at(offset).begin;
  const protocol::Span line = start > 0 ? text.line_at(start - 1) : protocol::Span{};
  return line.size() > most_bytes_near || is_blank_line(text, line) ? protocol::Span{} : line;
}

}  // namespace

RegexFinder finder_for(const Question& question) {
  return {question.text, question.language_id, question.style.host};
}

std::optional<Sampled> with_samples_above(const Question& question, RegexInFile regex) {
  const protocol::Span last = line_above(question.text, regex.whole.begin);
  const auto language =
      last.empty() || !stands_alone(question.text, regex) ? std::nullopt : whole_language_of(regex);
  if (!language) return std::nullopt;
  Matcher matcher(*language);
  Sampled sampled{std::move(regex), *language};
  // A line may be read otherwise among others than alone, so each run of lines is tried.
  protocol::Span line = last;
  for (std::size_t count = 0;
       count < most_lines_above && !line.empty() && last.end - line.begin <= most_bytes_near;
       ++count) {
    Samples samples = samples_between(question, {line.begin, last.end});
    if (!samples.values.empty() &&
        std::ranges::all_of(samples.values,
                            [&](const std::string& value) { return matcher.matches(value); })) {
      sampled.samples = std::move(samples);
      sampled.lines = {line.begin, last.end};
    }
    line = line_above(question.text, line.begin);
  }
  return sampled.lines.empty() ? std::nullopt : std::optional(std::move(sampled));
}

bool is_on_sampled_regex(const Question& question, protocol::Span span) {
  const std::optional<RegexInFile> found = finder_for(question).at(span.begin);
  if (!found || span.end > found->whole.end) return false;
  const RegexInFile& regex = *found;
  const protocol::Span line = line_above(question.text, regex.whole.begin);
  if (line.empty() || !stands_alone(question.text, regex)) return false;
  const Samples samples = samples_between(question, line);
  const std::vector<std::string_view> values(samples.values.begin(), samples.values.end());
  const std::string_view draft = regex.pattern;
  return repair::quick_count({.drafts = {&draft, 1},
                              .dialect = regex.dialect,
                              .flags = regex.flags,
                              .examples = values}) != 0;
}

std::optional<Sampled> regex_below(const Question& question, protocol::Span lines,
                                   const Samples& samples) {
  const protocol::Text& text = question.text;
  const std::size_t end = text.line_at(lines.end).end;
  const std::size_t next = std::min(end + (has_crlf_near(text, end) ? 2 : 1), text.size());
  const protocol::Span below = text.line_at(next);
  if (next == text.size() || below.size() > most_bytes_near) return std::nullopt;
  for (RegexInFile& regex : finder_for(question).within(below)) {
    const auto language = regex.whole.begin >= below.begin && stands_alone(text, regex)
                              ? whole_language_of(regex)
                              : std::nullopt;
    if (!language) continue;
    Matcher matcher(*language);
    const auto matched = std::ranges::count_if(
        samples.values, [&](const std::string& value) { return matcher.matches(value); });
    if (matched > 0 && 2 * matched >= std::ssize(samples.values))
      return Sampled{std::move(regex), *language, samples, lines};
  }
  return std::nullopt;
}

void leave_out_regexes(Selection& selection, const Question& question) {
  const std::span lines = selection.lines();
  // Most selections have none of these, and then nothing need be lexed.
  const bool may_hold_one = std::ranges::any_of(
      lines.last(std::min(lines.size(), most_lines_above)), [](const SelectedLine& line) {
        return line.part.find_first_of("\\^") != std::string_view::npos ||
               contains(line.part, "]+") || contains(line.part, "]{");
      });
  if (lines.size() < 2 || !may_hold_one) return;
  const protocol::Span extent = selection.extent();
  std::vector<RegexInFile> regexes = finder_for(question).within(
      {extent.end - std::min(extent.size(), most_bytes_near), extent.end});
  std::erase_if(regexes, [&](const RegexInFile& regex) {
    return look_of(regex.pattern) != Look::regex || !stands_alone(question.text, regex);
  });
  // A list of regexes is a list of samples.
  if (2 * regexes.size() > lines.size()) return;
  for (const RegexInFile& regex : regexes) selection.leave_out(regex.whole);
}

void put_first(Answer& answer, const Sampled& sampled, const std::string& literal) {
  std::vector<Choice>& choices = answer.choices;
  if (!choices.empty() && choices[0].written == literal) return;
  std::erase_if(choices, [&](const Choice& choice) { return choice.written == literal; });
  for (Choice& choice : choices) {
    const auto comparison = compare(language_of(choice.candidate), sampled.language);
    choice.candidate.difference.clear();
    choice.candidate.witness.reset();
    if (!comparison) continue;
    if (const auto& line = comparison->gained ? comparison->gained : comparison->lost)
      choice.candidate.witness = {encode_utf8(*line), comparison->gained.has_value()};
  }
  choices.insert(
      choices.begin(),
      {Choice::Kind::in_file, {{sampled.language}, {sampled.regex.pattern}}, literal, literal});
  Matcher matcher(sampled.language);
  const std::vector<std::string>& values = answer.samples->values;
  const auto missed = std::ranges::find_if(
      values, [&](const std::string& value) { return !matcher.matches(value); });
  answer.notes.clear();
  if (missed != values.end())
    answer.notes.push_back("It does not match " + excerpt(*missed) +
                           ". \"Also match\" repairs it.");
}

}  // namespace inferex::server
