#include "engine/candidates/cover.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/candidates/parts.h"
#include "engine/candidates/validate.h"
#include "engine/candidates/widen.h"
#include "engine/english/interpret.h"
#include "engine/model/model.h"
#include "engine/paper/solve.h"
#include "engine/text/limits.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t first_examples = 12;
constexpr std::size_t examples_per_round = 4;
constexpr std::size_t max_examples = 24;
constexpr std::size_t first_negatives = 32;
constexpr std::size_t negatives_per_round = 8;
constexpr std::size_t max_rounds = 12;
/// No further round starts once the searches have been given this many characters in all.
constexpr std::size_t max_work = 12'000;

Hypotheses read_description(const Request& request, const Problem& problem) {
  const auto guess = [&](english::Lines samples, english::Lines negatives, std::size_t top) {
    Problem part = problem;
    part.examples.assign(samples.begin(), samples.end());
    part.negatives.assign(negatives.begin(), negatives.end());
    part.top = top;
    std::vector<english::Guess> guesses;
    for (const Hypothesis& each : model::search(part).ranked) {
      guesses.push_back({each.regex, each.cost, each.probability});
    }
    return guesses;
  };
  english::Answer answer = english::interpret(
      {request.description, problem.examples, problem.negatives, problem.top, problem.stop, guess});
  Hypotheses found{.notes = std::move(answer.notes)};
  for (const english::Guess& each : answer.readings) {
    found.ranked.push_back({.regex = each.regex,
                            .cost = each.cost,
                            .probability = each.probability,
                            .is_search = answer.is_search});
  }
  return found;
}

Hypotheses search(const Request& request, const Problem& problem) {
  if (has_description(request)) return read_description(request, problem);
  return request.grammar == Grammar::paper ? paper::search(problem) : model::search(problem);
}

void add_sorted(std::vector<std::u32string>& lines, Lines more) {
  for (const std::string_view line : more) lines.push_back(decode_utf8(line));
  std::sort(lines.begin(), lines.end());
}

Problem first_problem(const Request& request, const Evidence& evidence, std::size_t top) {
  Problem problem{.top = top, .search = request.search, .beam = request.beam, .stop = request.stop};
  const bool all = searches_every_line(request);
  add_sorted(problem.examples,
             evidence.examples.core(all ? limits::exhaustive_count : first_examples));
  add_sorted(problem.negatives,
             evidence.negatives.core(all ? limits::exhaustive_count : first_negatives));
  return problem;
}

std::size_t characters_in(const std::vector<std::u32string>& lines) {
  std::size_t total = 0;
  for (const std::u32string& line : lines) total += line.size();
  return total;
}

/// Nothing if the stretched regex does not fit either: the other readings would fare no better.
Hypotheses stretched(Hypotheses found, Evidence& evidence, const std::stop_token& stop) {
  Hypothesis& best = found.ranked.front();
  best = stretch_over(best, evidence.examples, stop);
  Matcher matcher(best.regex);
  return evidence.admits(best.regex, matcher) ? std::move(found) : Hypotheses{};
}

}  // namespace

Hypotheses cover(const Request& request, Evidence& evidence, std::size_t top) {
  Problem problem = first_problem(request, evidence, top);
  if (problem.examples.size() == request.examples.size() &&
      problem.negatives.size() == request.negatives.size()) {
    return search(request, problem);
  }
  // The other lines will refute some of the alternatives.
  if (top > 1) problem.top = 2 * top;
  for (std::size_t round = 1, work = 0;; ++round) {
    Hypotheses found = search(request, problem);
    found.optimal = false;
    if (found.ranked.empty()) return found;
    const Regex best = found.ranked.front().regex;
    Matcher matcher(best);
    const LineSample unmatched = evidence.examples.misses(best, matcher);
    const LineSample matched = evidence.negatives.misses(best, matcher);
    if (unmatched.empty() && matched.empty()) return found;

    // A list of the core would only grow.
    if (is_enum(best) && best.children().size() >= first_examples) return {};
    work += characters_in(problem.examples);
    const bool core_is_full = matched.empty() && problem.examples.size() >= max_examples;
    if (core_is_full || round == max_rounds || work > max_work) {
      return stretched(std::move(found), evidence, request.stop);
    }
    add_sorted(problem.examples, unmatched.varied(examples_per_round));
    add_sorted(problem.negatives, matched.varied(negatives_per_round));
  }
}

}  // namespace inferex
