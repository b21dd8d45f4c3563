// The n-best parser. CKY finds the best few meanings of every span, for each category. A sentence
// is then read from left to right as a discourse: a run of statements, with any words between them
// skipped. No span is wider than `ParseOptions::widest`, so the time is linear in the length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/english/ccg/derivation.h"
#include "engine/english/ccg/features.h"

namespace inferex::english {

struct Model {
  Lexicon lexicon;
  Weights weights;
  /// The text of model/repairs.txt.
  std::string repairs;
};

struct ParseOptions {
  /// The category of a statement.
  Category root{"C"};
  bool single_statement = false;
  std::uint32_t widest = 22;
  /// Meanings kept for each span and category.
  std::size_t beam = 8;
  /// Parses kept for each prefix of the sentence.
  std::size_t n_best = 48;
  /// A meaning is dropped when it scores this much less than its words could.
  float margin = 13;
  std::stop_token stop;
};

class Chart {
 public:
  /// The sentence and the model must outlive the chart. Throws Cancelled.
  Chart(const Sentence& sentence, const Model& model, ParseOptions options = {});
  Chart(Chart&&) = delete;

  /// Best first, and no two with the same term. A parse with no statement has the term `none`.
  [[nodiscard]] std::span<const Derivation> parses() const { return parses_; }

  /// The longest phrases of a category that score within `slack` of what their words could, from
  /// left to right, with up to `meanings` terms for each.
  [[nodiscard]] std::vector<TermId> phrases(Category category, float slack,
                                            std::size_t meanings) const;

  [[nodiscard]] const Sentence& sentence() const { return sentence_; }
  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] float skip_prior(std::size_t token) const { return lookup_.skip_priors[token]; }
  [[nodiscard]] Terms& terms() { return terms_; }
  [[nodiscard]] const Terms& terms() const { return terms_; }

 private:
  /// A derivation with the words next to it skipped.
  struct Padded {
    const Derivation* derivation;
    float score;
  };
  /// Sorted by category, and best first within one.
  using Cell = std::vector<Padded>;

  [[nodiscard]] std::size_t index_of(std::uint32_t begin, std::uint32_t end) const {
    return std::size_t{begin} * options_.widest + (end - begin - 1);
  }
  [[nodiscard]] float score_of(std::span<const Feature> features) const {
    return model_.weights.sum(features, sentence_.style);
  }
  [[nodiscard]] float score_of_skip(std::uint32_t token, Gap gap) const;

  void score_words();
  void fill_cell(std::uint32_t begin, std::uint32_t end);
  void combine(const Cell& functions, const Cell& arguments, bool leftward, Derivation step);
  void change_type(const Derivation& argument);
  void propose(Derivation step);
  void settle(Cell& cell);
  void pad(std::uint32_t begin, std::uint32_t end);
  void extend_discourse(std::uint32_t end);
  void close_discourse();

  [[nodiscard]] TermId term_of(const Derivation& step);
  [[nodiscard]] TermId term_of(const Match& match);

  const Sentence& sentence_;
  const Model& model_;
  ParseOptions options_;
  Terms terms_;
  Features features_;
  Lookup lookup_;

  std::vector<float> skip_scores_;
  std::vector<TermId> silent_terms_;
  /// For each span: its entries; the best score of entries and skips that cover it, whatever their
  /// categories; its derivations; and those with words skipped at the start.
  std::vector<std::vector<Derivation>> lexical_;
  std::vector<float> bounds_;
  std::vector<Cell> cells_;
  std::vector<Cell> padded_;
  /// For each prefix, best first.
  std::vector<Cell> discourses_;

  /// The steps proposed for the span in hand, a heap of their scores, and the least worth having.
  std::vector<Derivation> proposals_;
  std::vector<std::pair<float, std::uint32_t>> agenda_;
  float floor_ = 0;

  std::deque<Derivation> derivations_;
  std::vector<Derivation> parses_;
};

}  // namespace inferex::english
