// Fits the weights of the written lexicon.
#pragma once

#include <cstddef>
#include <string>

#include "engine/english/ccg/chart.h"
#include "tools/train_english/learner.h"
#include "tools/train_english/suite.h"

namespace inferex::english {

/// Training has two stages. The first learns from general text. The second learns from searches
/// for lines, and changes the weights of that style alone; cross-validation repeats only the
/// second.
class ShippedTrainer {
 public:
  explicit ShippedTrainer(std::string_view lexicon);

  void learn_general(const Suite& suite);
  /// The text of the weights after a second stage, which leaves this trainer as it was.
  [[nodiscard]] std::string weights_with(const Suite& line_searches);

 private:
  void learn(const Suite& suite, int epochs, Learner& learner, Sharing sharing);

  Model model_;
  Learner learner_;
  Judge judge_;
  Suite general_line_searches_;
};

struct ScoreOptions {
  bool with_samples = false;
  bool print_misses = false;
};

/// How many tasks the first reading solves.
[[nodiscard]] std::size_t solved(const Model& model, const Suite& suite,
                                 const ScoreOptions& options);

}  // namespace inferex::english
