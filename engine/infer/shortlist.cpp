#include "engine/infer/shortlist.h"

#include <algorithm>
#include <utility>

#include "engine/automata/backtracking.h"
#include "engine/dialects/syntax.h"
#include "engine/explain/difference.h"
#include "engine/fields/quotes.h"
#include "engine/regex/normal_form.h"
#include "engine/template/captures.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// A shorter list holds only the likeliest.
constexpr std::size_t top_with_one_to_spare = 5;

Candidate with_groups(Hypothesis hypothesis, const PrintOptions& options) {
  Candidate candidate{.hypothesis = std::move(hypothesis)};
  try {
    Regex grouped = with_named_groups(candidate.hypothesis.shape);
    candidate.pattern = print_groups(grouped, options);
    candidate.grouped = std::move(grouped);
  } catch (const Inexpressible& error) {
    candidate.pattern = print(candidate.hypothesis.regex, options);
    candidate.pattern.notes.push_back(std::string("The groups are left out: ") + error.what());
  }
  return candidate;
}

std::optional<std::size_t> length_of(const std::optional<std::u32string>& line) {
  return line ? std::optional(line->size()) : std::nullopt;
}

std::optional<Witness> witness_of(const Comparison& comparison) {
  const auto& [gained, lost] = comparison;
  if (gained && (!lost || gained->size() <= lost->size()))
    return Witness{encode_utf8(*gained), true};
  if (lost) return Witness{encode_utf8(*lost), false};
  return std::nullopt;
}

}  // namespace

const Regex& language_of(const Candidate& candidate) {
  return candidate.pattern.meaning ? *candidate.pattern.meaning : candidate.hypothesis.regex;
}

std::optional<Candidate> prepare(Hypothesis hypothesis, const Request& request,
                                 std::vector<std::string>& notes) {
  // In a search, what a group takes matters too.
  if (!hypothesis.is_search) hypothesis.regex = normal_form(hypothesis.regex);
  // A description names its language, so no other reading can take the place of an unsafe one.
  const bool is_described = !request.description.empty();
  const bool is_harmless = is_described && !printing::syntax_of(request.print.dialect).backtracks;
  if (is_described && !is_harmless && backtracks_exponentially(hypothesis.regex))
    hypothesis.regex = with_safe_loops(hypothesis.regex);
  // The paper's factors do not nest, so their backtracking is bounded by the pattern's length, and
  // its optimum must stay what the method gives.
  if (request.grammar != Grammar::paper && !is_harmless &&
      backtracks_exponentially(hypothesis.regex)) {
    return std::nullopt;
  }
  try {
    PrintOptions options = request.print;
    options.search = hypothesis.is_search;
    if (request.named_groups && !options.search && !request.exactly) {
      return with_groups(std::move(hypothesis), options);
    }
    Pattern pattern = print(hypothesis.regex, options);
    return Candidate{.hypothesis = std::move(hypothesis), .pattern = std::move(pattern)};
  } catch (const Inexpressible& error) {
    notes.push_back(std::string("A reading is left out: ") + error.what());
    return std::nullopt;
  }
}

std::optional<Witness> witness_between(const Candidate& candidate, const Candidate& first) {
  const std::optional<Comparison> comparison = compare(language_of(candidate), language_of(first));
  return comparison ? witness_of(*comparison) : std::nullopt;
}

bool Shortlist::offer(const Hypothesis& hypothesis) {
  throw_if_cancelled(request_.stop);
  std::optional<Candidate> candidate = prepare(hypothesis, request_, notes_);
  if (!candidate) return false;
  const Regex language = language_of(*candidate);
  Matcher matcher(language);
  if (!evidence_.admits(language, matcher)) return false;
  if (entries_.empty()) {
    entries_.push_back({std::move(*candidate)});
    return true;
  }

  const Candidate& first = entries_.front().candidate;
  std::optional<Comparison> comparison = compare(language, language_of(first));
  if (!comparison) return true;  // It cannot be shown to differ.
  if (Entry* twin = twin_of(language, matcher, *comparison)) {
    double& probability = twin->candidate.hypothesis.probability;
    probability = std::min(1.0, probability + hypothesis.probability);
    return true;
  }
  candidate->witness = witness_of(*comparison);
  candidate->difference = difference(candidate->hypothesis.shape, first.hypothesis.shape,
                                     *comparison, request_.print.dialect);
  entries_.push_back({std::move(*candidate), std::move(*comparison)});
  return true;
}

bool Shortlist::is_complete() const {
  return size() >= request_.top &&
         (request_.top < top_with_one_to_spare ||
          (count_of(Relation::stricter) > 0 && count_of(Relation::looser) > 0));
}

std::size_t Shortlist::count_of(Relation relation) const {
  return static_cast<std::size_t>(
      std::count_if(entries_.begin(), entries_.end(),
                    [&](const Entry& entry) { return entry.comparison.relation() == relation; }));
}

void Shortlist::drop_least_likely() {
  const auto worth = [&](const Entry& entry) {
    const Relation relation = entry.comparison.relation();
    const bool is_alone_of_its_kind = relation != Relation::other && count_of(relation) == 1;
    return std::pair(is_alone_of_its_kind, entry.candidate.hypothesis.probability);
  };
  entries_.erase(
      std::min_element(entries_.begin() + 1, entries_.end(),
                       [&](const Entry& a, const Entry& b) { return worth(a) < worth(b); }));
}

Shortlist::Entry* Shortlist::twin_of(const Regex& language, Matcher& matcher,
                                     const Comparison& comparison) {
  if (comparison.same()) return &entries_.front();
  for (Entry& entry : entries_) {
    // The lines that are already known tell most pairs apart.
    const auto& [gained, lost] = entry.comparison;
    if (length_of(gained) != length_of(comparison.gained) ||
        length_of(lost) != length_of(comparison.lost) || (gained && !matcher.matches(*gained)) ||
        (lost && matcher.matches(*lost))) {
      continue;
    }
    throw_if_cancelled(request_.stop);
    const std::optional<Comparison> direct = compare(language, language_of(entry.candidate));
    if (!direct || direct->same()) return &entry;
  }
  return nullptr;
}

std::vector<Candidate> Shortlist::take() {
  while (size() > request_.top) drop_least_likely();
  std::vector<Candidate> candidates;
  candidates.reserve(entries_.size());
  for (Entry& entry : entries_) candidates.push_back(std::move(entry.candidate));
  entries_.clear();
  if (candidates.empty()) return candidates;
  // Merging can lift an alternative past its neighbours. The first stays, whatever `top` is.
  std::stable_sort(candidates.begin() + 1, candidates.end(),
                   [](const Candidate& a, const Candidate& b) {
                     return a.hypothesis.probability > b.hypothesis.probability;
                   });
  return candidates;
}

}  // namespace inferex
