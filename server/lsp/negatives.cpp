#include "server/lsp/negatives.h"

#include <algorithm>
#include <iterator>

#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"

namespace inferex::server {
namespace {

struct Revision {
  std::shared_ptr<const Answer> answer;
  std::optional<protocol::TextEdit> edit;
  std::string outcome;
};

bool obeys(const Proposal& inserted, const Negatives& negatives) {
  const std::vector<Choice>& choices = inserted.answer->choices;
  const auto in_use = std::find_if(choices.begin(), choices.end(), [&](const Choice& choice) {
    return choice.literal == inserted.target.current_literal;
  });
  Matcher matcher(language_of(in_use->candidate));
  return std::none_of(negatives->begin(), negatives->end(),
                      [&](const std::string& line) { return matcher.matches(line); });
}

Revision unchanged(const std::string& reason) {
  return {.outcome = "; the regex is unchanged: " + reason};
}

/// Infers the regex that was inserted last again, if it matches a negative.
Revision revise(Question question, const std::stop_token& stop) {
  const auto inserted = question.inserted.latest(question.text);
  if (!inserted) return {.outcome = "; the next regex here will obey that"};
  if (obeys(*inserted, question.negatives)) return {.outcome = "; the regex already obeys that"};
  question.ranges = {inserted->target.range};
  try {
    const auto [answer, target] = propose(question, stop);
    if (answer->choices.empty()) return unchanged(answer->notes.at(0));
    Revision revision{answer, target.edit_for(answer->choices[0])};
    for (const std::string& note : answer->notes) revision.outcome += "; " + note;
    return revision;
  } catch (const InputError& error) {
    return unchanged(error.what());
  }
}

/// Other lines may have been marked while the work ran.
Negatives merged(const Negatives& a, const Negatives& b) {
  std::vector<std::string> lines;
  std::set_union(a->begin(), a->end(), b->begin(), b->end(), std::back_inserter(lines));
  if (lines.size() == b->size()) return b;
  return std::make_shared<const std::vector<std::string>>(std::move(lines));
}

}  // namespace

Jobs::Work marking(Session& session, std::string uri, Question question,
                   std::function<void(const Marked&)> done) {
  return [&session, uri = std::move(uri), question = std::move(question),
          done = std::move(done)](const std::stop_token& stop) mutable -> Jobs::Task {
    question.negatives = with_selection_as_negatives(question, stop);
    return
        [&session, uri, done, negatives = question.negatives, revision = revise(question, stop)] {
          Document& document = session.documents.memory_of(uri);
          document.negatives = merged(document.negatives, negatives);
          if (revision.answer) document.inserted.remember(revision.answer);
          const std::string count = counted(document.negatives->size(), "line");
          done({document.negatives, count + " marked \"must not match\"" + revision.outcome,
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
