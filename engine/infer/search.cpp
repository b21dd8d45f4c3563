#include "engine/infer/search.h"

#include <algorithm>
#include <utility>

#include "engine/english/interpret.h"
#include "engine/infer/validate.h"
#include "engine/lines/cover.h"
#include "engine/model/model.h"
#include "engine/paper/solve.h"
#include "engine/regex/normal_form.h"
#include "engine/template/catch_all.h"
#include "engine/template/open_names.h"
#include "engine/template/template_of.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// The lines in the user's order, if the search was given all of them.
std::vector<std::u32string> as_given(std::vector<std::u32string> sorted, Lines given) {
  if (sorted.size() == given.size()) std::ranges::transform(given, sorted.begin(), decode_utf8);
  return sorted;
}

Hypotheses read_description(const Request& request, const Problem& problem) {
  const auto guess = [&](english::Lines samples, english::Lines negatives, std::size_t top) {
    Problem part = problem;
    part.examples.assign(samples.begin(), samples.end());
    part.negatives.assign(negatives.begin(), negatives.end());
    std::ranges::sort(part.examples);
    std::ranges::sort(part.negatives);
    part.top = top;
    std::vector<english::Guess> guesses;
    for (const Hypothesis& each : model::search(part).ranked) {
      guesses.push_back({each.regex, each.cost, each.probability});
    }
    return guesses;
  };
  english::Answer answer = english::interpret(
      {request.description, as_given(problem.examples, request.examples),
       as_given(problem.negatives, request.negatives), problem.top, problem.stop, guess});
  Hypotheses found{.notes = std::move(answer.notes)};
  for (const english::Guess& each : answer.readings) {
    found.ranked.push_back({.regex = each.regex,
                            .cost = each.cost,
                            .probability = each.probability,
                            .is_search = answer.is_search});
    if (each.format != nullptr) found.ranked.back().shape = {{{each.regex, each.format}}};
  }
  return found;
}

void open_names(Hypothesis& hypothesis, const Evidence& evidence) {
  Template wide = with_open_names(hypothesis.shape);
  const Regex regex = wide.regex();
  if (regex == hypothesis.shape.regex()) return;
  if (Matcher matcher(regex); !evidence.negatives.passes(regex, matcher)) return;
  hypothesis.regex = regex;
  hypothesis.shape = std::move(wide);
}

}  // namespace

Hypotheses search(const Request& request, Evidence& evidence, std::size_t top) {
  std::vector<std::u32string> core;
  const auto search_once = [&](const Problem& problem) {
    core = problem.examples;
    if (has_description(request)) return read_description(request, problem);
    return request.grammar == Grammar::paper ? paper::search(problem) : model::search(problem);
  };
  Problem problem{.top = top, .search = request.search, .beam = request.beam, .stop = request.stop};
  Hypotheses found;
  if (searches_every_line(request)) {
    add_sorted(problem.examples, request.examples);
    add_sorted(problem.negatives, request.negatives);
    found = search_once(problem);
  } else {
    found = cover(search_once, std::move(problem), evidence);
  }
  for (Hypothesis& each : found.ranked) {
    if (each.shape.parts.empty()) each.shape = template_of(normal_form(each.regex), core);
    // A parser may want an optional field before free text, though it changes no match.
    const bool keeps_groups = request.named_groups && !is_catch_all(each.regex);
    if (has_description(request) || request.grammar == Grammar::paper || keeps_groups) continue;
    const Regex before = each.shape.regex();
    each.shape = without_idle_parts(std::move(each.shape));
    if (each.shape.regex() != before) each.regex = each.shape.regex();
    open_names(each, evidence);
  }
  return found;
}

}  // namespace inferex
