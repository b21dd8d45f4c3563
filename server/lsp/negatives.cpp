#include "server/lsp/negatives.h"

#include <algorithm>

#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/lsp/propose.h"
#include "server/lsp/sampled.h"
#include "server/lsp/selection.h"
#include "server/lsp/survey.h"
#include "server/repair_report.h"

namespace inferex::server {
namespace {

using Lines = std::vector<std::string>;

/// How far from the marked lines, in bytes, regexes are looked for, and how many are looked at.
constexpr std::size_t marks_reach = std::size_t{256} << 10;
constexpr std::size_t most_markable = 64;

struct Revision {
  std::shared_ptr<const Answer> answer;
  std::optional<protocol::TextEdit> edit;
  std::string outcome;
};

/// A regex that marks apply to: the one just inserted, or any that stands below its samples.
struct Markable {
  Regex language;
  bool has_anchors = true;
  std::size_t line = 0;
  std::optional<Proposal> inserted;
  std::optional<Sampled> sampled;

  [[nodiscard]] std::string name() const { return "the regex on line " + std::to_string(line + 1); }
};

/// The one just inserted comes first, and then the nearest.
std::vector<Markable> markable_in(const Question& question, const std::stop_token& stop) {
  const protocol::Text& text = question.text;
  const std::optional<Proposal> inserted = question.last_answer.in(text);
  const std::size_t middle = text.span_of(question.ranges.at(0)).begin;
  std::vector<RegexInFile> found = finder_for(question).within(
      {middle - std::min(middle, marks_reach), std::min(middle + marks_reach, text.size())}, stop);
  std::ranges::stable_sort(found, {}, [&](const RegexInFile& regex) {
    return std::max(middle, regex.whole.begin) - std::min(middle, regex.whole.begin);
  });
  std::vector<Markable> regexes;
  if (inserted) {
    const auto in_use = std::ranges::find_if(inserted->answer->choices, [&](const Choice& choice) {
      return inserted->target.holds(choice);
    });
    regexes.push_back({language_of(in_use->candidate), inserted->answer->style.anchors,
                       inserted->target.range.start.line, inserted});
  }
  for (RegexInFile& regex : std::span(found).first(std::min(found.size(), most_markable))) {
    throw_if_cancelled(stop);
    const std::size_t line = text.position_of(regex.whole.begin).line;
    if (inserted && line == regexes[0].line) continue;
    if (auto sampled = with_samples_above(question, std::move(regex)))
      regexes.push_back({sampled->language, true, line, std::nullopt, sampled});
  }
  return regexes;
}

bool matches_any(const Regex& language, const Lines& lines) {
  Matcher matcher(language);
  return std::any_of(lines.begin(), lines.end(),
                     [&](const std::string& line) { return matcher.matches(line); });
}

/// The selected samples. One line alone may be read otherwise than it was among others, so where a
/// regex takes a line with its marker or its indentation, that is marked too.
Lines marked_lines(const Question& question, const std::vector<Markable>& regexes,
                   const std::stop_token& stop) {
  Selection selection(question.text, question.ranges, stop);
  Lines lines = samples_in(selection, question, LeadingComment::is_sample, stop).values;
  for (const Markable& regex : regexes) {
    Matcher matcher(regex.language);
    for (const SelectedLine& line : selection.lines()) {
      throw_if_cancelled(stop);
      if (matcher.matches(line.part)) lines.emplace_back(line.part);
    }
  }
  std::sort(lines.begin(), lines.end());
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

Revision inferred_again(Question question, const Proposal& inserted, const std::stop_token& stop) {
  question.ranges = {inserted.target.range};
  const auto [answer, target] = propose(question, stop);
  if (answer->choices.empty()) throw InputError(answer->notes.at(0));
  Revision revision{answer, target.edit_for(answer->choices[0]), " is inferred again"};
  for (const std::string& note : answer->notes) revision.outcome += "; " + note;
  return revision;
}

/// The user may have edited it, so it is not inferred anew.
Revision repaired(const Question& question, const Sampled& sampled, const std::stop_token& stop) {
  const RegexInFile& regex = sampled.regex;
  const std::vector<std::string_view> negatives(question.negatives->begin(),
                                                question.negatives->end());
  std::vector<std::string_view> examples(sampled.samples.values.begin(),
                                         sampled.samples.values.end());
  std::erase_if(examples,
                [&](std::string_view line) { return std::ranges::binary_search(negatives, line); });
  const std::string_view draft = regex.pattern;
  const repair::Result result = repair::repair({.drafts = {&draft, 1},
                                                .dialect = regex.dialect,
                                                .flags = regex.flags,
                                                .examples = examples,
                                                .negatives = negatives,
                                                .stop = stop});
  for (const repair::Repair& repair : result.repairs) {
    if (auto text = finder_for(question).with_pattern(regex, repair.regex)) {
      return {nullptr, protocol::TextEdit{question.text.range_of(regex.whole), std::move(*text)},
              " is repaired: " + changes_of(repair)};
    }
  }
  throw InputError(result.notes.empty() ? "its quotes cannot hold the repair" : result.notes[0]);
}

/// Changes the first regex that matches a negative, and names any other that still does.
Revision revise(const Question& question, const std::vector<Markable>& regexes, const Lines& marked,
                const std::stop_token& stop) {
  if (regexes.empty()) return {.outcome = "; the next regex here will obey that"};
  std::optional<Revision> revision;
  std::string others;
  for (const Markable& regex : regexes) {
    if (!matches_any(regex.language, *question.negatives)) {
      if (regex.has_anchors || !matches_any(anywhere(regex.language), marked)) continue;
      others += "; " + regex.name() + " has no anchors, so it still finds a match within";
    } else if (revision) {
      others += "; " + regex.name() + " still matches: mark again to update it";
    } else {
      Revision& made = revision.emplace();
      try {
        if (regex.inserted) {
          made = inferred_again(question, *regex.inserted, stop);
        } else if (regex.sampled) {
          made = repaired(question, *regex.sampled, stop);
        }
      } catch (const InputError& error) {
        made.outcome = std::string(" still matches: ") + error.what();
      }
      made.outcome.insert(0, "; " + regex.name());
    }
  }
  if (!revision && others.empty())
    return {.outcome = "; " + regexes[0].name() + " already rejects that"};
  Revision result = revision.value_or(Revision{});
  result.outcome += others;
  return result;
}

}  // namespace

Jobs::Work marking(Session& session, std::string uri, Question question,
                   std::function<void(const Marked&)> done) {
  return [&session, uri = std::move(uri), question = std::move(question),
          done = std::move(done)](const std::stop_token& stop) mutable -> Jobs::Task {
    const std::vector<Markable> regexes = markable_in(question, stop);
    const Negatives marked = std::make_shared<const Lines>(marked_lines(question, regexes, stop));
    question.negatives = united(question.negatives, marked);
    return [&session, uri, done, marked, negatives = question.negatives,
            revision = revise(question, regexes, *marked, stop)] {
      Document& document = session.documents.memory_of(uri);
      // Other lines may have been marked while the work ran.
      document.negatives = united(document.negatives, negatives);
      if (revision.answer) document.last_answer = LastAnswer(revision.answer);
      const std::string more =
          marked->size() > 1 ? " and " + counted(marked->size() - 1, "other line") : "";
      done({document.negatives,
            "marked " + excerpt(marked->at(0)) + more + " as \"must not match\"" + revision.outcome,
            revision.edit});
    };
  };
}

Marked clear_negatives(Document& document) {
  const std::size_t count = document.negatives->size();
  document.negatives = Document().negatives;
  return {document.negatives, "cleared " + counted(count, "\"must not match\" line")};
}

}  // namespace inferex::server
