#include "engine/infer/infer.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "engine/fields/quotes.h"
#include "engine/infer/fallback.h"
#include "engine/infer/mixed.h"
#include "engine/infer/parser.h"
#include "engine/infer/question.h"
#include "engine/infer/search.h"
#include "engine/infer/shortlist.h"
#include "engine/infer/validate.h"
#include "engine/infer/widen.h"
#include "engine/regex/normal_form.h"
#include "engine/template/catch_all.h"
#include "engine/text/cancellation.h"
#include "engine/text/errors.h"
#include "engine/text/parallel.h"

namespace inferex {
namespace {

/// When the best hypothesis is turned down, the first candidate is chosen from at least this many,
/// so that it does not depend on `top`.
constexpr std::size_t second_top = 8;

bool reads_samples_alone(const Request& request) {
  return !request.exactly && !has_description(request) && !searches_every_line(request);
}

/// Returns what the search found, for its notes.
Hypotheses fill(Shortlist& shortlist, const Request& request, Evidence& evidence,
                const std::optional<TableLayout>& header) {
  Hypotheses found = search(request, evidence, request.top);
  if (request.named_groups && reads_samples_alone(request)) {
    Hypothesis* best = found.ranked.empty() ? nullptr : &found.ranked.front();
    const std::optional<Hypothesis> reading = parser_reading(best, request, header);
    if (reading && shortlist.offer(*reading)) {
      found.optimal = false;
      if (best != nullptr) *best = {reading->regex, reading->shape};
    }
  }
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

Result answer(const Request& request, const std::optional<TableLayout>& header) {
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
  Hypotheses found = fill(shortlist, request, evidence, header);
  result.optimal = found.optimal;
  const bool searched_in_vain = shortlist.size() == 0;
  if (searched_in_vain && request.grammar == Grammar::full && !request.examples.empty()) {
    found = {};
    fill_roughly(shortlist, request, evidence, result.notes);
  }
  result.candidates = shortlist.take();
  if (!result.candidates.empty()) {
    report_formats(request, result);
    if (!searched_in_vain && reads_samples_alone(request) &&
        is_catch_all(language_of(result.candidates.front()))) {
      result.notes.emplace_back("The samples share no format, so this regex matches any line.");
    }
  }
  if (!searched_in_vain) {
    add_widened(request, evidence, result);
    if (request.ask) result.question = question_for(result.candidates.front(), request, evidence);
  }
  if (request.named_groups) finish_fields(request, result);
  finish_notes(result, found.notes);
  return result;
}

/// The candidate with a branch for the odd lines, if it needs one. That branch has no groups.
std::optional<Candidate> with_odd_lines(Candidate candidate, const Untidy& untidy,
                                        const Regex& others, const Request& request) {
  Matcher matcher(language_of(candidate));
  const auto covers = [&](const OddLine& odd) {
    return matcher.matches(request.examples[odd.index]);
  };
  if (std::ranges::all_of(untidy.odd_lines, covers)) return candidate;
  Hypothesis& hypothesis = candidate.hypothesis;
  const Regex either = Regex::either({hypothesis.regex, others});
  const Parts first =
      hypothesis.shape.conditions.empty() ? hypothesis.shape.parts : Parts{{hypothesis.regex}};
  hypothesis.shape = {{{.regex = either, .branches = {first, {{others}}}}}};
  hypothesis.regex = either;
  if (candidate.grouped) candidate.grouped = Regex::either({*candidate.grouped, others});
  candidate.pattern = print_groups(candidate.grouped.value_or(either), request.print);
  candidate.format_counts.clear();
  matcher = Matcher(language_of(candidate));
  const auto matches = [&](std::string_view line) { return matcher.matches(line); };
  // What is printed may mean less than the tree.
  const bool is_sound = std::ranges::all_of(untidy.odd_lines, covers) &&
                        std::ranges::none_of(request.negatives, matches) &&
                        (!candidate.pattern.meaning || std::ranges::all_of(untidy.kept, matches));
  return is_sound ? std::optional(std::move(candidate)) : std::nullopt;
}

/// Each candidate so extended, or none if the first cannot be.
std::vector<Candidate> covering(std::span<const Candidate> candidates, const Untidy& untidy,
                                const Request& request, const Generaliser& generalise) {
  std::vector<Candidate> all;
  try {
    const Regex others = regex_for(untidy.odd_lines, request.examples, generalise);
    for (const Candidate& candidate : candidates) {
      std::optional<Candidate> wider = with_odd_lines(candidate, untidy, others, request);
      if (!wider && all.empty()) break;
      if (!wider) continue;
      if (!all.empty()) wider->witness = witness_between(*wider, all.front());
      if (!all.empty() && !wider->witness) continue;
      all.push_back(std::move(*wider));
    }
  } catch (const LimitError&) {
    all.clear();
  } catch (const Inexpressible&) {
    all.clear();
  }
  return all;
}

/// Odd lines would garble the regex, so it is found without them. To cover them, it gains a branch.
Result answer_untidy(const Request& request, const Untidy& untidy, const Generaliser& generalise) {
  Request tidy = request;
  tidy.examples = untidy.kept;
  Result result = answer(with_print_hints(tidy), untidy.table);
  if (result.candidates.empty()) return result;
  const Request whole = with_print_hints(request);
  const Candidate first = result.candidates.front();
  std::vector<Candidate> covered = covering(
      std::span(result.candidates).first(request.may_leave_out ? 1 : result.candidates.size()),
      untidy, whole, generalise);
  const bool changes = covered.empty() || covered.front().pattern.text != first.pattern.text;
  // Lines that the regex matches anyway are worth a word only if they named its groups.
  if (!changes && !(request.named_groups && untidy.table)) {
    if (!request.may_leave_out) result.candidates = std::move(covered);
    if (!request.may_leave_out) result.widened.reset();
    return result;
  }
  const std::string names = in_words(untidy.odd_lines, request.examples);
  if (request.may_leave_out) {
    if (changes && !covered.empty()) {
      result.every_line = std::move(covered.front());
      result.every_line->difference = "also matches the lines that were left out";
      result.every_line->hypothesis.probability = 0;
      result.every_line->witness = witness_between(*result.every_line, first);
    }
    result.notes.insert(result.notes.begin(), changes ? "Left out " + names + "."
                                                      : "The names come from " + names +
                                                            ", which the regex matches too.");
  } else {
    if (covered.empty()) {
      result = answer(whole, std::nullopt);
    } else {
      result.candidates = std::move(covered);
      result.widened.reset();
    }
    if (changes && !result.candidates.empty()) {
      result.without_odd_line = first;
      result.without_odd_line->difference = "leaves out " + names;
      result.without_odd_line->witness = witness_between(first, result.candidates.front());
    }
    result.notes.insert(result.notes.begin(), "The regex also matches " + names + ".");
  }
  if (changes) result.odd_lines = untidy.odd_lines;
  result.optimal = false;
  return result;
}

}  // namespace

Result infer(const Request& request) {
  const CancellationScope scope(request.stop);
  validate(request);
  if (!reads_samples_alone(request)) return answer(with_print_hints(request), std::nullopt);
  const Generaliser generalise = [&](Lines lines) -> std::optional<Regex> {
    const std::optional<Template> shape = best_template(lines, request.stop);
    return shape ? std::optional(shape->regex()) : std::nullopt;
  };
  const Untidy untidy =
      find_odd_lines(request.examples, request.confirmed, generalise, request.stop);
  if (untidy.odd_lines.empty()) return answer(with_print_hints(request), std::nullopt);
  return answer_untidy(request, untidy, generalise);
}

}  // namespace inferex
