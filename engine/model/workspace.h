#pragma once

#include <cstddef>
#include <map>

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/model/cost_model.h"
#include "engine/model/factor.h"
#include "engine/model/value.h"
#include "engine/search/best_paths.h"
#include "engine/template/hypothesis.h"

namespace inferex::full {

/// What the search of one problem shares with its searches of groups and list items: the examples
/// as atoms, the weights for their scope, and the factors made so far.
class Workspace {
 public:
  /// The trainer passes a ledger, and some slack to widen the search.
  Workspace(const Problem& problem, const Weights& weights, Ledger* ledger = nullptr,
            float slack = 0);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Values examples() const { return examples_; }
  [[nodiscard]] Scope scope() const { return scope_; }
  [[nodiscard]] bool has_long_lines() const { return long_lines_; }
  /// Whether the grammar also offers what only negatives call for: parts of tokens and of known
  /// formats, more counts and more choices.
  [[nodiscard]] bool is_fine() const { return fine_; }
  void make_fine();
  [[nodiscard]] bool has_padding() const { return padding_; }
  [[nodiscard]] Atoms atoms_seen() const { return seen_; }
  [[nodiscard]] Atoms record_separators() const { return record_separators_; }

  [[nodiscard]] Price new_price() const { return {weights_, ledger_}; }
  /// What one value counts for in the likelihood. Neighbouring lines are far from independent.
  [[nodiscard]] float value_weight() const { return value_weight_; }
  /// An option that costs this much more than a rival is not worth an edge.
  [[nodiscard]] float tolerance() const { return tolerance_; }

  FactorId add(Shape shape, bool optional, Atoms reach, const Price& price);
  [[nodiscard]] const Factor& factor(FactorId id) const { return factors_[id]; }

  [[nodiscard]] Regex regex_of(FactorId id);
  [[nodiscard]] Regex regex_of(const Sequence& sequence);

  /// Work is counted in characters looked at, so that results repeat.
  void spend(std::size_t work) { work_ += work; }
  [[nodiscard]] bool can_afford_nesting() const;
  [[nodiscard]] bool out_of_budget() const;

  /// The best paths of nested searches, by their values and the atoms forbidden to them.
  std::map<std::vector<std::uint64_t>, std::vector<Path>>& solved() { return solved_; }

 private:
  [[nodiscard]] Regex build(const Shape& shape);

  const Problem& problem_;
  Ledger* ledger_;
  std::u32string chars_;
  std::vector<Atoms> atoms_;
  std::vector<Value> examples_;
  Atoms seen_ = atom::none;
  Atoms record_separators_ = atom::none;
  bool long_lines_ = false;
  bool padding_ = false;
  bool fine_ = false;
  Scope scope_{};
  const float* weights_ = nullptr;
  float value_weight_ = 1;
  float tolerance_ = 0;
  std::size_t work_ = 0;
  std::vector<Factor> factors_;

  std::map<FactorId, Regex> regexes_;
  std::map<std::vector<std::uint64_t>, std::vector<Path>> solved_;
};

}  // namespace inferex::full
