#include "server/lsp/negatives.h"

#include <algorithm>
#include <iterator>

#include "engine/candidates/excerpt.h"
#include "engine/errors.h"

namespace inferex::server {
namespace {

struct Revision {
  std::optional<Proposal> proposal;
  std::optional<protocol::TextEdit> edit;
  std::string outcome;
};

Revision revise(const Question& question, const std::stop_token& stop) {
  Revision revision;
  try {
    revision.proposal = revise_latest(question, stop);
  } catch (const InputError& error) {
    return {.outcome = std::string("; the regex is unchanged: ") + error.what()};
  }
  if (!revision.proposal) return {.outcome = "; the next regex here will obey that"};
  const auto& [answer, target] = *revision.proposal;
  if (answer->choices.empty()) return {.outcome = "; the regex is unchanged: " + answer->notes[0]};
  if (answer->choices[0].literal == target.current_literal) {
    return {.outcome = "; the regex already obeys that"};
  }
  revision.edit = target.edit_for(answer->choices[0]);
  for (const std::string& note : answer->notes) revision.outcome += "; " + note;
  return revision;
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
    question.negatives = with_selection_as_negatives(question);
    return
        [&session, uri, done, negatives = question.negatives, revision = revise(question, stop)] {
          Document& document = session.documents.memory_of(uri);
          document.negatives = merged(document.negatives, negatives);
          if (revision.proposal) document.inserted.remember(revision.proposal->answer);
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
