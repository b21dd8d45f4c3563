// In each epoch, a sentence's correct parses update the weights, and their entries are split.
#include "tools/train_english/published.h"

#include <algorithm>

#include "engine/english/parsed.h"
#include "tools/train_english/growing_lexicon.h"
#include "tools/train_english/learner.h"

namespace inferex::english {
namespace {

constexpr int epochs = 4;
constexpr float published_rate = 0.15F;
/// The entries of this many of the best correct parses are split.
constexpr std::size_t parses_split = 2;
/// Strings and numbers are dearer to skip than words.
constexpr float value_skip_prior = -3;

ParseOptions parse_options() {
  return {.root = Category("R"), .single_statement = true, .widest = 32, .n_best = 24, .margin = 9};
}

class PublishedSystem {
 public:
  PublishedSystem(const Suite& suite, Equality equality) : judge_(equality) {
    const Meaning& skipped = model_.lexicon.add_meaning("_");
    model_.lexicon.add(placeholder::quoted, skipped, value_skip_prior);
    model_.lexicon.add(placeholder::number, skipped, value_skip_prior);
    for (const Task& task : suite) {
      sentences_.push_back(bare_sentence(task.description));
      auto [whole, values] = abstraction_of(sentences_.back(), task.truth, terms_);
      // The gold goes through a term as parses do, so that string equality has a fair chance.
      golds_.push_back(instance_of(whole.term, values, terms_));
      wholes_.push_back(std::move(whole));
    }
    GrowingLexicon lexicon(wholes_, terms_, model_.lexicon);
    for (int epoch = 1; epoch <= epochs; ++epoch) {
      for (const std::size_t index : shuffled_indexes(suite.size(), epoch)) {
        learn(index, lexicon, epoch < epochs);
      }
    }
    lexicon.expect_new_sentences();
  }

  [[nodiscard]] Regex regex_for(const std::string& description) const {
    const Sentence sentence = bare_sentence(description);
    Chart chart(sentence, model_, parse_options());
    Denoter denoter(chart.terms());
    const std::vector<Reading> readings = readings_of(chart, denoter);
    return readings.empty() ? Regex::nothing() : readings.front().regex;
  }

 private:
  // The last epoch adds no entries, as they would get no weights.
  void learn(std::size_t index, GrowingLexicon& lexicon, bool grows) {
    lexicon.leave_out(index);
    Chart chart(sentences_[index], model_, parse_options());
    const std::vector<const Derivation*> correct =
        correct_parses(chart, {.truth = golds_[index]}, judge_);
    learner_.update(chart, correct, model_.weights);
    if (grows) lexicon.split(index, lexicon.entry_of(wholes_[index]));
    for (std::size_t i = 0; grows && i < std::min(correct.size(), parses_split); ++i) {
      for_each_step(*correct[i], [&](const Derivation& step) {
        if (step.step == Step::lexical) lexicon.split(index, *step.head);
      });
    }
    lexicon.take_back(index);
  }

  Model model_;
  Learner learner_{published_rate};
  Judge judge_;
  Terms terms_;
  std::vector<Sentence> sentences_;
  std::vector<Template> wholes_;
  std::vector<Regex> golds_;
};

}  // namespace

std::size_t solved_by_published(const Fold& fold, Equality equality) {
  const PublishedSystem system(fold.training, equality);
  Judge judge;
  return std::count_if(fold.held_out.begin(), fold.held_out.end(), [&](const Task& task) {
    return judge.equal(system.regex_for(task.description), task.truth);
  });
}

}  // namespace inferex::english
