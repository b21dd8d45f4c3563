#include "engine/repair/repair.h"

#include <algorithm>
#include <cmath>

#include "engine/automata/backtracking.h"
#include "engine/dialects/syntax.h"
#include "engine/infer/validate.h"
#include "engine/repair/mend.h"
#include "engine/repair/ranking.h"
#include "engine/repair/witness.h"
#include "engine/source/lower.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

/// It takes some 15 ms to spend them. Drafts share them, but each gets at least a fourth.
constexpr std::size_t search_steps = 3'600'000;
constexpr std::size_t sharers_of_steps = 4;
constexpr std::size_t quick_steps = 60'000;
constexpr std::size_t longest_quick_draft = 500;
/// How often the cheapest repair is what was meant, and how that falls with each nat of its price.
constexpr double chance_of_free_repair = 0.9;
constexpr double doubt_for_each_nat = 0.05;

void validate_request(const Request& request) {
  if (request.drafts.empty()) throw InputError("nothing to repair: give a regex");
  if (request.drafts.size() > most_drafts) {
    throw LimitError("the number of drafts is " + with_commas(request.drafts.size()) +
                     "; the limit is " + with_commas(most_drafts));
  }
  if (request.examples.empty() && request.negatives.empty() && request.drafts.size() == 1) {
    throw InputError(
        "nothing to repair it for: give lines that must match, or lines that must not");
  }
  // Unlike an inference, a repair may have only negatives.
  const bool lacks_examples = request.examples.empty() && request.description.size() < 2;
  validate({.examples = request.examples,
            .negatives = request.negatives,
            .description = lacks_examples ? "-" : request.description,
            .top = request.top,
            .stop = request.stop});
}

source::Source read_draft(const Request& request, std::size_t index) {
  source::Source draft = source::read(request.drafts[index], request.dialect,
                                      source::flags_of(request.flags, request.dialect));
  if (const source::Foreign* refusal = draft.refusal()) {
    throw InputError(refusal->message + ", at character " + with_commas(refusal->span.start + 1));
  }
  return draft;
}

struct Draft {
  Draft(source::Source read, Fit fit)
      : source(std::move(read)), judge(source, fit), compared(source, judge, fit) {}

  source::Source source;
  Judge judge;
  Compared compared;
};

bool is_slow(const source::Source& source) {
  return printing::syntax_of(source.dialect).backtracks &&
         backtracks_exponentially(source::text_taken(source, source.root, true));
}

/// The best few, without twins, and without any that is slower than its draft.
std::vector<Repair> shortlist(std::vector<Verified>& ranked,
                              std::vector<std::unique_ptr<Draft>>& drafts, const Request& request) {
  std::vector<Repair> repairs;
  std::vector<Compared> listed;
  Witnesses witnesses(request);
  for (Verified& verified : ranked) {
    if (repairs.size() == request.top) break;
    const Draft& draft = *drafts[verified.draft];
    const source::Source& source = verified.outline->source;
    Repair repair{encode_utf8(source.text), verified.draft,
                  verified.edited.changes(draft.source.text), verified.edited.resort};
    repair.cost = verified.edited.price;
    const Compared compared(source, *verified.judge, request.fit);
    if (!repair.changes.empty()) {
      if (is_slow(source) && !is_slow(draft.source)) continue;
      repair.gained = witnesses.gained(compared, draft.compared);
      repair.lost = witnesses.lost(compared, draft.compared);
    }
    const auto is_twin = [&](const Repair& other) {
      const bool is_alike = other.draft == repair.draft && other.gained == repair.gained &&
                            other.lost == repair.lost && verified.outline->is_exact;
      return other.regex == repair.regex ||
             (is_alike && witnesses.surely_same(compared, listed[&other - repairs.data()]));
    };
    if (std::ranges::any_of(repairs, is_twin)) continue;
    repairs.push_back(std::move(repair));
    listed.push_back(compared);
  }
  return repairs;
}

void add_probabilities(std::vector<Repair>& repairs, const std::vector<Verified>& ranked) {
  if (repairs.empty()) return;
  const double least = repairs[0].cost;
  double total = 0;
  for (const Verified& each : ranked) total += std::exp(std::min(0.0, least - each.edited.price));
  const double chance = chance_of_free_repair * std::exp(-doubt_for_each_nat * least);
  for (Repair& repair : repairs)
    repair.probability = chance * std::exp(least - repair.cost) / total;
}

std::string why_none(const Request& request) {
  const printing::Syntax& syntax = printing::syntax_of(request.dialect);
  if (request.negatives.empty()) return "No small edit makes the regex match these lines.";
  if (syntax.lookahead) return "No small edit tells the lines that must not match from the others.";
  return "No rule sets these lines apart, and " + std::string(syntax.title) +
         " has no lookahead with which to exclude them one by one.";
}

}  // namespace

std::optional<std::size_t> quick_count(const Request& request) {
  if (request.drafts[0].size() > longest_quick_draft) return std::nullopt;
  try {
    const Outline outline(read_draft(request, 0));
    if (!outline.is_exact) return std::nullopt;
    Budget budget(quick_steps);
    return std::ranges::count_if(request.examples, [&](std::string_view example) {
      return Alignment(outline, decode_utf8(example), request.fit, Measure::match, budget).cost() ==
             0;
    });
  } catch (const Budget::Spent&) {
    return std::nullopt;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

Result repair(const Request& request) {
  const CancellationScope scope(request.stop);
  validate_request(request);
  Result result;
  std::vector<std::unique_ptr<Draft>> drafts(request.drafts.size());
  std::vector<Verified> ranked;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    try {
      drafts[i] = std::make_unique<Draft>(read_draft(request, i), request.fit);
    } catch (const InputError& error) {
      if (drafts.size() == 1) throw;
      result.notes.push_back("Draft " + std::to_string(i + 1) + " is left out: " + error.what() +
                             '.');
      continue;
    }
    for (Verified& verified : mend(drafts[i]->source, request,
                                   search_steps / std::min(drafts.size(), sharers_of_steps))) {
      verified.draft = i;
      ranked.push_back(std::move(verified));
    }
  }
  rank(ranked, request, result.notes);
  result.repairs = shortlist(ranked, drafts, request);
  add_probabilities(result.repairs, ranked);
  const bool has_read_any =
      std::ranges::any_of(drafts, [](const auto& draft) { return draft != nullptr; });
  if (result.repairs.empty() && has_read_any)
    result.notes.insert(result.notes.begin(), why_none(request));
  return result;
}

}  // namespace inferex::repair
