#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/hypothesis.h"
#include "engine/synthesis/full/cost_model.h"
#include "engine/synthesis/full/factor.h"
#include "engine/synthesis/full/value.h"
#include "engine/synthesis/search/best_paths.h"

namespace inferex::full {

/// What the search of one problem shares with its searches of groups and list items: the examples
/// as atoms, the weights for their scope, and the factors made so far.
class Workspace {
 public:
  /// The trainer searches more widely, and asks for each factor's terms.
  enum class Purpose : std::uint8_t { answer, training };

  Workspace(const Problem& problem, const Weights& weights, Purpose purpose = Purpose::answer);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Values examples() const { return examples_; }
  [[nodiscard]] Scope scope() const { return scope_; }
  [[nodiscard]] bool has_long_lines() const { return long_lines_; }
  [[nodiscard]] bool has_negatives() const { return !problem_.negatives.empty(); }
  [[nodiscard]] bool has_padding() const { return padding_; }
  [[nodiscard]] Atoms atoms_seen() const { return seen_; }

  [[nodiscard]] Price new_price() const { return {weights_, purpose_ == Purpose::training}; }
  /// What one value counts for in the likelihood. Neighbouring lines are far from independent.
  [[nodiscard]] float value_weight() const { return value_weight_; }
  /// An option that costs this much more than a rival is not worth an edge.
  [[nodiscard]] double tolerance() const;

  FactorId add(Shape shape, bool optional, Atoms reach, const Price& price);
  [[nodiscard]] const Factor& factor(FactorId id) const { return factors_[id]; }
  [[nodiscard]] std::span<const Term> terms(FactorId id) const;
  [[nodiscard]] Regex regex_of(FactorId id);
  [[nodiscard]] Regex regex_of(const Sequence& sequence);

  /// Work is counted in characters looked at, so that results repeat.
  void spend(std::size_t work) { work_ += work; }
  [[nodiscard]] bool can_afford_nesting() const;

  /// The best paths of nested searches, by their values and the atoms forbidden to them.
  std::map<std::vector<std::uint64_t>, std::optional<Path>>& solved() { return solved_; }

 private:
  [[nodiscard]] Regex build(const Shape& shape);

  const Problem& problem_;
  Purpose purpose_;
  std::u32string chars_;
  std::vector<Atoms> atoms_;
  std::vector<Value> examples_;
  Atoms seen_ = atom::none;
  bool long_lines_ = false;
  bool padding_ = false;
  Scope scope_{};
  const float* weights_ = nullptr;
  float value_weight_ = 1;
  std::size_t work_ = 0;
  std::vector<Factor> factors_;
  std::vector<std::vector<Term>> terms_;
  std::map<FactorId, Regex> regexes_;
  std::map<std::vector<std::uint64_t>, std::optional<Path>> solved_;
};

}  // namespace inferex::full
