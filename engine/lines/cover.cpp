#include "engine/lines/cover.h"

#include <algorithm>

#include "engine/template/tokens.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

// A search takes time in proportion to its samples, and learns little more past a dozen.
constexpr std::size_t first_examples = 12;
constexpr std::size_t examples_per_round = 4;
constexpr std::size_t max_examples = 32;
/// Of the negatives, those that an answer matched take the place of the first ones.
constexpr std::size_t max_negatives = 32;
constexpr std::size_t negatives_per_round = 8;
constexpr std::size_t max_rounds = 8;
/// No further round starts once the searches have been given this many characters in all.
constexpr std::size_t max_work = 16'000;

}  // namespace

void add_sorted(std::vector<std::u32string>& sorted, Lines lines) {
  for (const std::string_view line : lines) sorted.push_back(decode_utf8(line));
  std::ranges::sort(sorted);
}

Hypotheses cover(const Searcher& search, Problem problem, Evidence& evidence) {
  add_sorted(problem.examples, evidence.examples.core(first_examples));
  std::vector<std::string_view> negatives = evidence.negatives.core(max_negatives);
  add_sorted(problem.negatives, negatives);
  if (problem.examples.size() == evidence.examples.size() &&
      problem.negatives.size() == evidence.negatives.size()) {
    return search(problem);
  }
  // The other lines will refute some of the alternatives.
  if (problem.top > 1) problem.top *= 2;
  for (std::size_t round = 1, work = 0;; ++round) {
    Hypotheses found = search(problem);
    found.optimal = false;
    if (found.ranked.empty()) return found;
    const Regex& best = found.ranked.front().regex;
    Matcher matcher(best);
    const LineSample missed = evidence.examples.misses(best, matcher);
    const LineSample matched = evidence.negatives.misses(best, matcher);
    if (missed.empty() && matched.empty()) return found;

    for (const std::u32string& example : problem.examples) work += example.size();
    const bool core_is_full = !missed.empty() && problem.examples.size() >= max_examples;
    // A list of the core would only grow.
    const bool lists_core = is_enum(best) && best.children().size() >= first_examples;
    if (core_is_full || lists_core || round == max_rounds || work > max_work) return {};
    add_sorted(problem.examples, missed.varied(examples_per_round));
    const std::vector<std::string_view> telling = matched.varied(negatives_per_round);
    negatives.insert(negatives.begin(), telling.begin(), telling.end());
    negatives.resize(std::min(negatives.size(), max_negatives));
    problem.negatives.clear();
    add_sorted(problem.negatives, negatives);
  }
}

}  // namespace inferex
