#include "server/lsp/negatives.h"

#include <algorithm>

#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/lsp/propose.h"
#include "server/lsp/selection.h"
#include "server/lsp/survey.h"

namespace inferex::server {
namespace {

using Lines = std::vector<std::string>;

struct Revision {
  std::shared_ptr<const Answer> answer;
  std::optional<protocol::TextEdit> edit;
  std::string outcome;
};

Regex language_in_use(const Proposal& inserted) {
  const std::vector<Choice>& choices = inserted.answer->choices;
  const auto in_use = std::find_if(choices.begin(), choices.end(), [&](const Choice& choice) {
    return inserted.target.holds(choice);
  });
  return language_of(in_use->candidate);
}

bool matches_any(const Regex& language, const Lines& lines) {
  Matcher matcher(language);
  return std::any_of(lines.begin(), lines.end(),
                     [&](const std::string& line) { return matcher.matches(line); });
}

std::string name_of(const Proposal& inserted) {
  return "the regex on line " + std::to_string(inserted.target.range.start.line + 1);
}

/// The selected samples. One line alone may be read otherwise than it was among others, so where a
/// regex takes a line with its marker or its indentation, that is marked too.
Lines marked_lines(const Question& question, const std::vector<Proposal>& regexes,
                   const std::stop_token& stop) {
  Selection selection(question.text, question.ranges, stop);
  Lines lines = samples_in(selection, question, LeadingComment::is_sample, stop).values;
  for (const Proposal& inserted : regexes) {
    Matcher matcher(language_in_use(inserted));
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
  const auto unchanged = [&](const std::string& reason) {
    return Revision{.outcome = "; " + name_of(inserted) + " still matches: " + reason};
  };
  question.ranges = {inserted.target.range};
  try {
    const auto [answer, target] = propose(question, stop);
    if (answer->choices.empty()) return unchanged(answer->notes.at(0));
    Revision revision{answer, target.edit_for(answer->choices[0]),
                      "; " + name_of(inserted) + " is inferred again"};
    for (const std::string& note : answer->notes) revision.outcome += "; " + note;
    return revision;
  } catch (const InputError& error) {
    return unchanged(error.what());
  }
}

/// Infers again the newest regex that matches a negative, and names any other that still does.
Revision revise(const Question& question, const std::vector<Proposal>& regexes, const Lines& marked,
                const std::stop_token& stop) {
  if (regexes.empty()) return {.outcome = "; the next regex here will obey that"};
  std::optional<Revision> revision;
  std::string others;
  for (const Proposal& inserted : regexes) {
    const Regex language = language_in_use(inserted);
    if (!matches_any(language, *question.negatives)) {
      if (inserted.answer->style.anchors || !matches_any(anywhere(language), marked)) continue;
      others += "; " + name_of(inserted) + " has no anchors, so it still finds a match within";
    } else if (revision) {
      others += "; " + name_of(inserted) + " still matches: mark again to update it";
    } else {
      revision = inferred_again(question, inserted, stop);
    }
  }
  if (!revision && others.empty())
    return {.outcome = "; " + name_of(regexes[0]) + " already rejects that"};
  Revision result = revision.value_or(Revision{});
  result.outcome += others;
  return result;
}

}  // namespace

Jobs::Work marking(Session& session, std::string uri, Question question,
                   std::function<void(const Marked&)> done) {
  return [&session, uri = std::move(uri), question = std::move(question),
          done = std::move(done)](const std::stop_token& stop) mutable -> Jobs::Task {
    const std::vector<Proposal> regexes = question.inserted.all_in(question.text, stop);
    const Negatives marked = std::make_shared<const Lines>(marked_lines(question, regexes, stop));
    question.negatives = united(question.negatives, marked);
    return [&session, uri, done, marked, negatives = question.negatives,
            revision = revise(question, regexes, *marked, stop)] {
      Document& document = session.documents.memory_of(uri);
      // Other lines may have been marked while the work ran.
      document.negatives = united(document.negatives, negatives);
      if (revision.answer) document.inserted.remember(revision.answer);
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
