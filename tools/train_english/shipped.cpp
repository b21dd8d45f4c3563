#include "tools/train_english/shipped.h"

#include <algorithm>
#include <cstdio>

#include "engine/english/ccg/lexicon_file.h"
#include "engine/english/coverage.h"
#include "engine/english/interpret.h"
#include "engine/english/meaning/notation.h"
#include "engine/english/reading.h"

namespace inferex::english {
namespace {

constexpr float learning_rate = 0.15F;
constexpr int general_epochs = 3;
constexpr int line_search_epochs = 4;
constexpr float least_weight = 0.1F;

// A parse that reaches the right regex while ignoring more words does so by luck.
std::vector<const Derivation*> most_attentive(const Chart& chart,
                                              std::vector<const Derivation*> parses) {
  const auto ignored = [&](const Derivation* parse) {
    return Coverage(chart, *parse).words_ignored();
  };
  std::size_t fewest = chart.sentence().tokens.size();
  for (const Derivation* parse : parses) fewest = std::min(fewest, ignored(parse));
  std::erase_if(parses, [&](const Derivation* parse) { return ignored(parse) > fewest; });
  return parses;
}

void print_miss(const Model& model, const Task& task, const Answer& found) {
  const Sentence sentence = read_sentence(task.description, model.lexicon);
  Chart chart(sentence, model);
  Denoter denoter(chart.terms());
  const std::vector<Reading> readings = readings_of(chart, denoter);
  const TermId term = readings.empty() ? Terms::none : readings.front().term;
  std::printf("%s\n  want %s\n  read", task.description.c_str(), task.truth_text.c_str());
  for (const TermId statement : chart.terms().operands(Op::then, term)) {
    if (statement != Terms::none) std::printf(" %s", write_term(statement, chart.terms()).c_str());
  }
  for (const std::string& note : found.notes) std::printf("\n  %s", note.c_str());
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
      const auto correct = most_attentive(chart, correct_parses(chart, suite[index].truth, judge_));
      learner.update(chart, correct, model_.weights, sharing);
    }
  }
}

std::size_t solved(const Model& model, const Suite& suite, const ScoreOptions& options) {
  Judge judge;
  std::size_t count = 0;
  for (const Task& task : suite) {
    const Answer found =
        interpret(options.with_samples ? Query{task.description, task.samples, task.negatives}
                                       : Query{task.description},
                  model);
    if (!found.readings.empty() && judge.equal(found.readings.front().regex, task.truth)) {
      ++count;
    } else if (options.print_misses) {
      print_miss(model, task, found);
    }
  }
  return count;
}

}  // namespace inferex::english
