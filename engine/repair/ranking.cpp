#include "engine/repair/ranking.h"

#include <algorithm>

#include "engine/automata/comparison.h"
#include "engine/automata/matcher.h"
#include "engine/infer/infer.h"
#include "engine/repair/witness.h"
#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

constexpr std::size_t most_examples_weighed = 4;
constexpr std::size_t steps_to_weigh = 200'000;
/// Each is the price of disagreeing on every probe.
constexpr float weight_of_description = 25;
constexpr float weight_of_inference = 6;
constexpr float weight_of_other_drafts = 6;
/// Of drafts that are as good, the earlier wins.
constexpr float price_of_place = 0.05F;

using Verdicts = std::vector<bool>;

/// Nothing if it is too costly to tell.
std::optional<float> surprise_of(const Verified& repair, const Request& request) {
  Budget budget(steps_to_weigh);
  const std::size_t count = std::min(request.examples.size(), most_examples_weighed);
  float sum = 0;
  try {
    for (std::size_t i = 0; i < count; ++i) {
      const std::u32string line =
          decode_utf8(request.examples[i * request.examples.size() / count]);
      sum += Alignment(*repair.outline, line, request.fit, Measure::surprise, budget).cost();
    }
  } catch (const Budget::Spent&) {
    return std::nullopt;
  }
  return sum < unreachable ? std::optional(sum) : std::nullopt;
}

float disagreement(const Verdicts& a, const Verdicts& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) count += a[i] == b[i] ? 0 : 1;
  return a.empty() ? 0 : static_cast<float>(count) / static_cast<float>(a.size());
}

void weigh_agreement(std::vector<Verified>& repairs, const Request& request,
                     std::vector<std::string>& notes) {
  const bool is_described =
      request.description.find_first_not_of(" \t\r\n") != std::string_view::npos;
  if (!is_described && (request.drafts.size() == 1 || request.examples.empty())) return;
  const inferex::Result inferred = infer({.examples = request.examples,
                                          .negatives = request.negatives,
                                          .description = request.description,
                                          .top = 1,
                                          .stop = request.stop});
  if (is_described) notes.insert(notes.end(), inferred.notes.begin(), inferred.notes.end());
  // Without examples, a string that the description allows stands in for them.
  std::string shortest;
  if (request.examples.empty() && !inferred.candidates.empty()) {
    const auto comparison = compare(language_of(inferred.candidates[0]), Regex::nothing());
    if (comparison && comparison->gained) shortest = encode_utf8(*comparison->gained);
  }
  const std::string_view stand_in = shortest;
  const std::vector<std::string> probes =
      probes_near(request.examples.empty() ? std::span(&stand_in, 1) : request.examples);
  std::vector<Verdicts> verdicts;
  // For each draft, its cheapest repair.
  std::vector<std::size_t> leaders;
  for (std::size_t i = 0; i < repairs.size(); ++i) {
    Verdicts& own = verdicts.emplace_back(probes.size());
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      const std::optional<bool> matches = repairs[i].judge->matches(probes[probe]);
      if (!matches) break;
      own[probe] = *matches;
    }
    if (std::ranges::none_of(
            leaders, [&](std::size_t other) { return repairs[other].draft == repairs[i].draft; }))
      leaders.push_back(i);
  }
  Verdicts expected;
  if (!inferred.candidates.empty()) {
    Matcher matcher(language_of(inferred.candidates[0]));
    for (const std::string& probe : probes) expected.push_back(matcher.matches(probe));
  }
  for (std::size_t i = 0; i < repairs.size(); ++i) {
    float& price = repairs[i].edited.price;
    price += (is_described ? weight_of_description : weight_of_inference) *
             disagreement(expected, verdicts[i]);
    for (const std::size_t other : leaders) {
      if (repairs[other].draft == repairs[i].draft) continue;
      price += weight_of_other_drafts * disagreement(verdicts[other], verdicts[i]) /
               static_cast<float>(leaders.size() - 1);
    }
  }
}

}  // namespace

void rank(std::vector<Verified>& repairs, const Request& request, std::vector<std::string>& notes) {
  if (repairs.size() < 2) return;
  std::vector<float> surprises;
  for (const Verified& repair : repairs) {
    // It would favour the rule that takes most away, where the user wants the least.
    if (repair.edited.has_narrowed) break;
    // A branch that was made for the examples predicts them well, which says nothing.
    const auto surprise =
        repair.edited.resort == Resort::branch ? unreachable : surprise_of(repair, request);
    if (surprise) surprises.push_back(*surprise);
  }
  for (std::size_t i = 0; i < repairs.size(); ++i) {
    float& price = repairs[i].edited.price;
    price += price_of_place * static_cast<float>(repairs[i].draft);
    if (surprises.size() == repairs.size() && repairs[i].edited.resort != Resort::branch)
      price += weight_of_surprise * (surprises[i] - std::ranges::min(surprises));
  }
  const auto sort = [&] {
    std::ranges::stable_sort(repairs, {},
                             [](const Verified& repair) { return repair.edited.price; });
  };
  sort();
  weigh_agreement(repairs, request, notes);
  sort();
}

}  // namespace inferex::repair
