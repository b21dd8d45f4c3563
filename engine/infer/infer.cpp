#include "engine/infer/infer.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "engine/infer/fallback.h"
#include "engine/infer/mixed.h"
#include "engine/infer/question.h"
#include "engine/infer/search.h"
#include "engine/infer/shortlist.h"
#include "engine/infer/validate.h"
#include "engine/infer/widen.h"
#include "engine/regex/normal_form.h"
#include "engine/text/cancellation.h"
#include "engine/text/parallel.h"

namespace inferex {
namespace {

/// When the best hypothesis is turned down, the first candidate is chosen from at least this many,
/// so that it does not depend on `top`.
constexpr std::size_t second_top = 8;

/// Returns what the search found, for its notes and its odd line.
Hypotheses fill(Shortlist& shortlist, const Request& request, Evidence& evidence) {
  Hypotheses found = search(request, evidence, request.top);
  if (found.ranked.empty()) return found;
  if (!shortlist.offer(found.ranked.front())) {
    // With no samples to check it against, a less likely reading would be a wrong answer.
    if (request.examples.empty() && has_description(request)) return found;
    if (request.top != second_top) found = search(request, evidence, second_top);
    found.optimal = false;
  }
  // The paper's ranking, and a description's, are taken as they are.
  const bool seeks_variety = request.grammar == Grammar::full && !has_description(request);
  for (std::size_t i = 1; i < found.ranked.size(); ++i) {
    if (seeks_variety ? shortlist.is_complete() : shortlist.size() >= request.top) break;
    shortlist.offer(found.ranked[i]);
  }
  return found;
}

void fill_roughly(Shortlist& shortlist, const Request& request, const Evidence& evidence,
                  std::vector<std::string>& notes) {
  const auto offer = [&, earlier_notes = notes.size()](const Hypothesis& hypothesis) {
    // Only the last one's failure is worth telling.
    notes.resize(earlier_notes);
    return shortlist.offer(hypothesis);
  };
  if (!fall_back(request, evidence, offer)) return;
  if (has_description(request)) {
    notes.emplace_back("No usable reading of the description fits, so it is ignored.");
  } else if (request.negatives.empty()) {
    notes.emplace_back(
        "No one format fits all the samples, so this regex is a rough fit. List their formats for "
        "a regex of each.");
  } else {
    notes.emplace_back("No format tells the samples from the negatives, so some are listed.");
  }
}

/// It takes a search of its own, so that asking changes no candidate.
std::optional<std::string> question_for(const Candidate& first, const Request& request,
                                        Evidence& evidence) {
  const std::size_t top = searches_every_line(request) ? request.top : question_top;
  std::vector<Hypothesis> ranked{first.hypothesis};
  for (Hypothesis& other : search(request, evidence, top).ranked) {
    Matcher matcher(other.regex);
    if (normal_form(other.regex) != first.hypothesis.regex &&
        evidence.admits(other.regex, matcher)) {
      ranked.push_back(std::move(other));
    }
  }
  return choose_question(ranked, request.examples, request.context, request.stop);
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
    std::array<Hazards, 2> halves{request.print.hazards};
    in_halves(lines.size(), [&](std::size_t half, std::size_t begin, std::size_t end) {
      for (const std::string_view line : lines.subspan(begin, end - begin)) {
        throw_if_cancelled(request.stop);
        halves.at(half).scan(line);
      }
    });
    const auto& [a, b] = halves;
    request.print.hazards = {a.past_ascii || b.past_ascii, a.line_breaks || b.line_breaks,
                             a.astral || b.astral, a.clusters || b.clusters,
                             a.odd_spaces || b.odd_spaces};
  }
  return request;
}

Result answer(const Request& request) {
  Evidence evidence{LineCheck(request.examples, true, request.stop),
                    LineCheck(request.negatives, false, request.stop)};
  Result result;
  Shortlist shortlist(request, evidence, result.notes);
  if (request.exactly) {
    Hypothesis list = list_of(request.examples, request.stop);
    list.probability = 1;
    shortlist.offer(list);
    result.candidates = shortlist.take();
    finish_notes(result, {});
    return result;
  }
  Hypotheses found = fill(shortlist, request, evidence);
  result.optimal = found.optimal;
  const bool searched_in_vain = shortlist.size() == 0;
  if (searched_in_vain && request.grammar == Grammar::full && !request.examples.empty()) {
    found = {};
    fill_roughly(shortlist, request, evidence, result.notes);
  }
  result.candidates = shortlist.take();
  if (!result.candidates.empty()) {
    if (found.odd_line) report_odd_line(*found.odd_line, request, evidence, result);
    report_formats(request, result);
  }
  if (!searched_in_vain) {
    add_widened(request, evidence, result);
    if (request.ask) result.question = question_for(result.candidates.front(), request, evidence);
  }
  finish_notes(result, found.notes);
  return result;
}

}  // namespace

Result infer(const Request& request) {
  const CancellationScope scope(request.stop);
  validate(request);
  return answer(with_print_hints(request));
}

}  // namespace inferex
