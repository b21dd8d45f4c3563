#include "engine/english/interpret.h"

#include <algorithm>
#include <cmath>

#include "engine/automata/compare.h"
#include "engine/english/coverage.h"
#include "engine/english/model.h"
#include "engine/english/reading.h"
#include "engine/english/samples/fit.h"
#include "engine/english/samples/gap.h"
#include "engine/english/samples/reconcile.h"
#include "engine/english/words/example.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

/// A reading that costs this much more than the best is not worth offering.
constexpr double dearest_alternative = 5;
/// A reading within this much of the best is one that the writer may well have meant.
constexpr double ambiguity = 2;
constexpr std::size_t states_to_find_a_match = 2'000;

bool can_match(const Regex& regex) {
  if (!is_boolean(regex)) return true;
  try {
    return shortest_only_in(regex, Regex::nothing(), states_to_find_a_match).has_value();
  } catch (const LimitError&) {
    return true;
  }
}

// Drops the readings that contradict themselves or are far behind.
void keep_plausible(std::vector<Reading>& readings) {
  std::vector<Reading> kept;
  for (Reading& reading : readings) {
    if (!kept.empty() && reading.cost > kept.front().cost + dearest_alternative) break;
    if (can_match(reading.regex)) kept.push_back(std::move(reading));
  }
  readings = std::move(kept);
}

std::vector<Guess> ranked(const std::vector<Reading>& readings) {
  double total = 0;
  for (const Reading& reading : readings) total += std::exp(readings.front().cost - reading.cost);
  std::vector<Guess> hypotheses;
  for (const Reading& reading : readings) {
    const double probability = std::exp(readings.front().cost - reading.cost) / total;
    hypotheses.push_back({.regex = reading.regex,
                          .cost = std::max(0.0, -std::log(probability)),
                          .probability = probability});
  }
  return hypotheses;
}

Answer from_samples_alone(const Query& query, const std::string& reason) {
  if (query.samples.empty() || !query.guess) return {.notes = {reason + "."}};
  Answer found = {query.guess(query.samples, query.negatives, query.top)};
  found.notes.insert(found.notes.begin(), reason + ", so the regex comes from the samples alone.");
  return found;
}

bool names_only_a_format(const Derivation& parse) {
  std::vector<Category> used;
  for_each_step(parse, [&](const Derivation& step) {
    const bool is_condition = step.category == Category("P");
    if (step.step == Step::lexical || is_condition) used.push_back(step.category);
  });
  return used.size() == 1 && used.front() == Category("F");
}

class Interpreter {
 public:
  Interpreter(std::string_view description, const Query& query, const Model& model)
      : query_(query),
        sentence_(read_sentence(description, model.lexicon)),
        chart_(sentence_, model, {.stop = query.stop}),
        denoter_(chart_.terms()) {}

  Answer run() {
    const std::vector<Reading> readings = readings_of(chart_, denoter_);
    std::vector<Reading> plausible = readings;
    keep_plausible(plausible);
    if (const auto reason = refusal(plausible)) return from_samples_alone(query_, *reason);
    if (query_.samples.empty() && query_.negatives.empty()) return answer(plausible);
    return with_samples(readings, plausible.front());
  }

  /// If the description names a well-known format and no more, answers with the first reading that
  /// fits the samples as it is, or else from the samples.
  std::optional<Answer> run_as_format() {
    std::vector<Reading> readings = readings_of(chart_, denoter_);
    keep_plausible(readings);
    if (refusal(readings) || !names_only_a_format(*readings.front().parse)) return std::nullopt;
    const auto conflict = disagreement(readings.front().regex, query_);
    std::erase_if(readings, [&](const Reading& reading) {
      return !names_only_a_format(*reading.parse) || disagreement(reading.regex, query_);
    });
    if (conflict && readings.empty()) return from_samples_alone(query_, *conflict);
    return answer(readings);
  }

 private:
  // When the best parse makes no sense, a far worse one is a guess unless samples can bear it out.
  [[nodiscard]] std::optional<std::string> refusal(const std::vector<Reading>& plausible) const {
    const Derivation& best = chart_.parses().front();
    const bool makes_sense = !plausible.empty() && plausible.front().cost <= ambiguity - best.score;
    const bool says_nothing = best.term == Terms::none;
    const Coverage coverage(chart_, makes_sense && !says_nothing ? *plausible.front().parse : best);
    if (says_nothing || !coverage.is_enough()) return coverage.refusal();
    if (makes_sense || (!plausible.empty() && !query_.samples.empty())) return std::nullopt;
    return "The description was not understood: as it was read, no line can match it";
  }

  Answer answer(std::vector<Reading> readings) {
    const Coverage coverage(chart_, *readings.front().parse);
    // The notes are about the first reading, so no other may quietly ignore more.
    std::erase_if(readings, [&](const Reading& reading) {
      return Coverage(chart_, *reading.parse).words_ignored() > coverage.words_ignored();
    });
    return {.readings = ranked(readings), .notes = coverage.notes()};
  }

  Answer with_samples(const std::vector<Reading>& readings, const Reading& likeliest) {
    std::vector<Reading> fitting = reconcile(readings, chart_.terms(), denoter_, query_);
    const std::optional<std::string> conflict = disagreement(likeliest.regex, query_);
    if (auto filled = conflict ? fill_gap(likeliest, query_) : std::nullopt) {
      fitting.push_back(std::move(*filled));
      sort_by_cost(fitting);
    }
    keep_plausible(fitting);
    if (fitting.empty()) return from_samples_alone(query_, conflict.value_or("No reading fits"));
    Answer found = answer(fitting);
    const bool is_rival = std::any_of(readings.begin(), readings.end(), [&](const Reading& other) {
      return other.regex == fitting.front().regex && other.cost <= likeliest.cost + ambiguity;
    });
    if (conflict && !is_rival) {
      found.notes.insert(found.notes.begin(), *conflict + "; the regex follows the samples.");
    }
    return found;
  }

  const Query& query_;
  Sentence sentence_;
  Chart chart_;
  Denoter denoter_;
};

// A format has many variants, and the example in "a date like 12/31/2024" says which is meant.
std::optional<Answer> format_by_example(std::string_view description, const Query& query,
                                        const Model& model) {
  if (!query.samples.empty() || !query.negatives.empty()) return std::nullopt;
  auto split = split_examples(description, model.lexicon);
  if (!split) return std::nullopt;
  Query exemplified = query;
  exemplified.samples = split->examples;
  return Interpreter(split->subject, exemplified, model).run_as_format();
}

}  // namespace

Answer interpret(const Query& query) { return interpret(query, shipped_model()); }

Answer interpret(const Query& query, const Model& model) {
  if (auto found = format_by_example(query.description, query, model)) return std::move(*found);
  return Interpreter(query.description, query, model).run();
}

}  // namespace inferex::english
