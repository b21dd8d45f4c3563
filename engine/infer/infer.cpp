#include "engine/infer/infer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/candidates/comparison.h"
#include "engine/candidates/cover.h"
#include "engine/candidates/evidence.h"
#include "engine/candidates/last_resort.h"
#include "engine/candidates/mixed.h"
#include "engine/candidates/shortlist.h"
#include "engine/candidates/validate.h"
#include "engine/candidates/widen.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

/// When the best hypothesis is turned down, the first candidate is chosen from at least this many,
/// so that it does not depend on `top`.
constexpr std::size_t fallback_top = 8;

/// Returns what the search found, for its notes and its odd line.
Hypotheses fill(Shortlist& shortlist, const Request& request, Evidence& evidence) {
  Hypotheses found = cover(request, evidence, request.top);
  if (found.ranked.empty()) return found;
  if (!shortlist.offer(found.ranked.front())) {
    // With no samples to check it against, a less likely reading would be a wrong answer.
    if (request.examples.empty() && has_description(request)) return found;
    if (request.top != fallback_top) found = cover(request, evidence, fallback_top);
    found.optimal = false;
  }
  for (std::size_t i = 1; i < found.ranked.size() && shortlist.size() < request.top; ++i) {
    shortlist.offer(found.ranked[i]);
  }
  return found;
}

void fall_back(Shortlist& shortlist, const Request& request, const Evidence& evidence,
               std::vector<std::string>& notes) {
  const std::size_t earlier_notes = notes.size();
  for (const Hypothesis& resort : last_resorts(request, evidence)) {
    // Only the last one's failure is worth telling.
    notes.resize(earlier_notes);
    if (!shortlist.offer(resort)) continue;
    if (has_description(request)) {
      notes.emplace_back("No usable reading of the description fits, so it is ignored.");
    } else if (request.negatives.empty()) {
      notes.emplace_back("The search found no safe regex, so this one is a rough fit.");
    } else {
      notes.emplace_back("No format tells the samples from the negatives, so some are listed.");
    }
    return;
  }
}

std::optional<Candidate> widened(const Candidate& first, const Request& request,
                                 const Evidence& evidence, std::vector<std::string>& notes) {
  const std::optional<Widening> widening =
      widen_to_similar(first.hypothesis, request.context, evidence.negatives, request.stop);
  if (!widening) return std::nullopt;
  std::optional<Candidate> candidate = prepare(widening->hypothesis, request, notes);
  if (!candidate) return std::nullopt;
  const Regex language = language_of(*candidate);
  Matcher matcher(language);
  if (!evidence.admits(language, matcher)) return std::nullopt;
  const auto count = static_cast<std::size_t>(
      std::count_if(widening->near_lines.begin(), widening->near_lines.end(),
                    [&](std::string_view line) { return matcher.matches(line); }));
  if (count == 0) return std::nullopt;
  candidate->difference = "also matches " + counted(count, "similar line") + " in this file";
  candidate->witness = witness_between(*candidate, first);
  return candidate;
}

/// An alternative that says the same as the widened reading is shown once, as the latter.
void absorb_twin(Candidate& widened, std::vector<Candidate>& candidates) {
  const auto twin =
      std::find_if(candidates.begin() + 1, candidates.end(), [&](const Candidate& other) {
        const auto comparison = compare(language_of(other), language_of(widened));
        return comparison && comparison->same();
      });
  if (twin == candidates.end()) return;
  widened.hypothesis.probability = twin->hypothesis.probability;
  candidates.erase(twin);
}

/// Gathers the notes of the search and of the patterns, each once.
void finish_notes(Result& result, const std::vector<std::string>& from_search) {
  std::vector<std::string> notes;
  std::set<std::string_view> given;
  const auto add = [&](const std::vector<std::string>& more, const std::string& subject = "") {
    for (const std::string& note : more) {
      if (given.insert(note).second) notes.push_back(subject + note);
    }
  };
  add(from_search);
  add(result.notes);
  for (std::size_t i = 0; i < result.candidates.size(); ++i) {
    add(result.candidates[i].pattern.notes, i == 0 ? "" : "Regex " + std::to_string(i + 1) + ": ");
  }
  if (const auto& other = result.without_odd_line)
    add(other->pattern.notes, "Without the odd line: ");
  if (const auto& other = result.widened) add(other->pattern.notes, "Widened: ");
  if (result.candidates.empty() && notes.empty()) {
    notes.emplace_back("No readable regex matches every sample and no negative.");
  }
  result.notes = std::move(notes);
}

/// Tells the printer about the lines.
Request with_print_hints(Request request) {
  request.print.samples = request.examples;
  for (const Lines lines : {request.examples, request.negatives}) {
    for (const std::string_view line : lines) {
      throw_if_cancelled(request.stop);
      request.print.hazards.scan(line);
    }
  }
  return request;
}

Result answer(const Request& request) {
  Evidence evidence{LineCheck(request.examples, true, request.stop),
                    LineCheck(request.negatives, false, request.stop)};
  Result result;
  Shortlist shortlist(request, evidence, result.notes);
  Hypotheses found = fill(shortlist, request, evidence);
  result.optimal = found.optimal;
  if (shortlist.size() == 0 && request.grammar == Grammar::full && !request.examples.empty()) {
    found = {};
    fall_back(shortlist, request, evidence, result.notes);
  }
  if (request.grammar == Grammar::full && !has_description(request)) {
    shortlist.complete_with(Relation::stricter);
    shortlist.complete_with(Relation::looser);
  }
  result.candidates = shortlist.take();
  if (!result.candidates.empty()) {
    if (found.odd_line) report_odd_line(*found.odd_line, request, evidence, result);
    report_formats(request, result);
    result.widened = widened(result.candidates.front(), request, evidence, result.notes);
    if (result.widened) absorb_twin(*result.widened, result.candidates);
  }
  finish_notes(result, found.notes);
  return result;
}

}  // namespace

Result infer(const Request& request) {
  validate(request);
  return answer(with_print_hints(request));
}

}  // namespace inferex
