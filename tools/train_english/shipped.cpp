#include "tools/train_english/shipped.h"

#include <algorithm>
#include <cstdio>
#include <limits>

#include "engine/dialects/print.h"
#include "engine/english/ccg/lexicon.h"
#include "engine/english/interpret.h"
#include "engine/english/parsed.h"
#include "tools/train_english/writing.h"

namespace inferex::english {
namespace {

constexpr float learning_rate = 0.15F;
constexpr int general_epochs = 2;
constexpr int line_search_epochs = 4;
constexpr float least_weight = 0.1F;

// A parse that reaches the right regex while ignoring more words does so by luck.
std::vector<const Derivation*> most_attentive(Chart& chart, std::vector<const Derivation*> parses) {
  Denoter denoter(chart.terms());
  const auto ignored = [&](const Derivation* parse) {
    // A name is harmless only where the rest is understood.
    const Coverage coverage(chart, *parse, denoter.regex_of(parse->term));
    return coverage.is_whole() ? 0 : coverage.faults.size() + 2 * coverage.labels.size();
  };
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const Derivation* parse : parses) fewest = std::min(fewest, ignored(parse));
  std::erase_if(parses, [&](const Derivation* parse) { return ignored(parse) > fewest; });
  return parses;
}

void print_miss(const Model& model, const Task& task, const Answer& found) {
  const Parsed parsed(task.description, model);
  std::printf("%s\n  want %s\n  read", task.description.c_str(), task.truth_text.c_str());
  const Terms& terms = parsed.chart.terms();
  for (const TermId statement : terms.operands(Op::then, parsed.chart.parses()[0].term)) {
    if (statement != Terms::none) std::printf(" %s", write_term(statement, terms).c_str());
  }
  try {
    if (!found.readings.empty())
      std::printf("\n  got  %s", print(found.readings[0].regex).text.c_str());
  } catch (const Inexpressible& error) {
    std::printf("\n  got  %s", error.what());
  }
  if (!found.notes.empty()) std::printf("\n  %s", found.notes[0].c_str());
  std::printf("\n");
}

}  // namespace

ShippedTrainer::ShippedTrainer(std::string_view lexicon)
    : model_{read_lexicon(lexicon)}, learner_(learning_rate) {}

void ShippedTrainer::learn_general(const Suite& suite) {
  learn(suite, general_epochs, learner_, Sharing::all_styles);
  for (const Task& task : suite) {
    if (read_sentence(task.description, model_.lexicon).style == Style::line_search) {
      general_line_searches_.push_back(task);
    }
  }
}

std::string ShippedTrainer::weights_with(const Suite& line_searches) {
  Suite suite = general_line_searches_;
  suite.insert(suite.end(), line_searches.begin(), line_searches.end());
  const Weights general = model_.weights;
  Learner learner = learner_;
  learn(suite, line_search_epochs, learner, Sharing::own_style);
  model_.weights = general;
  return learner.weights_text(least_weight);
}

void ShippedTrainer::learn(const Suite& suite, int epochs, Learner& learner, Sharing sharing) {
  for (int epoch = 1; epoch <= epochs; ++epoch) {
    for (const std::size_t index : shuffled_indexes(suite.size(), epoch)) {
      const Sentence sentence = read_sentence(suite[index].description, model_.lexicon);
      Chart chart(sentence, model_);
      const auto correct = most_attentive(chart, correct_parses(chart, suite[index], judge_));
      learner.update(chart, correct, model_.weights, sharing);
    }
  }
}

std::size_t solved(const Model& model, const Suite& suite, const ScoreOptions& options) {
  Judge judge;
  std::size_t count = 0;
  for (const Task& task : suite) {
    Query query = query_of(task);
    if (!options.with_samples) query.samples = query.negatives = {};
    const Answer found = interpret(query, &model);
    if (judge.solves(found.readings.empty() ? Regex::nothing() : found.readings[0].regex, task)) {
      ++count;
    } else if (options.print_misses) {
      print_miss(model, task, found);
    }
  }
  return count;
}

}  // namespace inferex::english
