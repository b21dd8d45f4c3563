// The factors of the paper's format regexes that fit some examples.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/paper/costs.h"
#include "engine/search/move_space.h"

namespace inferex::paper {

struct Example {
  explicit Example(std::u32string_view line);

  std::u32string_view text;
  /// For each position and the end, how far each class runs from there.
  std::vector<std::array<Position, class_count>> runs;
};

class FormatSpace final : public MoveSpace {
 public:
  /// The caller keeps the examples alive.
  FormatSpace(std::span<const std::u32string> examples, Weights weights);

  [[nodiscard]] Positions goal() const override { return goal_; }
  void for_each_move(Positions node, Breadth breadth, const Visitor& visit) override;
  [[nodiscard]] Regex regex_of(FactorId factor) override;

  [[nodiscard]] std::span<const Example> examples() const { return examples_; }
  [[nodiscard]] Weights weights() const { return weights_; }

  /// What a path's shortest lines look like. Paths with one language have one skeleton.
  [[nodiscard]] std::u32string skeleton(std::span<const FactorId> path) const;

 private:
  struct Factor {
    /// Empty for a class.
    std::u32string_view text;
    std::uint8_t char_class = 0;
    bool optional = false;
    bool repeated = false;
    // Literals form a trie, so that equal texts are one factor. 0 ends a list.
    FactorId first_extension = 0;
    FactorId next_sibling = 0;
  };

  void visit_literal(Positions node, const Visitor& visit);
  void visit_optional_literals(Positions node, Breadth breadth, const Visitor& visit);
  void visit_prefixes(Positions node, std::size_t rank, Position characters, const Visitor& visit);
  void visit_class(Positions node, std::size_t char_class, const Visitor& visit);
  [[nodiscard]] Move move_of(FactorId factor, Position shortest, const Price& price) const;
  /// `prefix` is the literal that lacks the last character of `text`.
  FactorId literal_after(FactorId prefix, std::u32string_view text);

  Weights weights_;
  Costs costs_;
  std::vector<Example> examples_;
  std::vector<Position> goal_;
  std::vector<Factor> factors_;
  std::vector<std::size_t> ranking_;  // the examples, those that supply literals first
  std::vector<Position> longest_;     // of the move being visited
};

}  // namespace inferex::paper
