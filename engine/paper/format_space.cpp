#include "engine/paper/format_space.h"

#include <algorithm>
#include <numeric>

namespace inferex::paper {
namespace {

// The class factors come first, in the order of `class_factor`, and then the roots of the literals.
constexpr FactorId required_root = 4 * class_count;
constexpr FactorId optional_root = required_root + 1;

constexpr char32_t past_unicode = 0x110000;

FactorId class_factor(std::size_t char_class, bool optional, bool repeated) {
  return static_cast<FactorId>(4 * char_class + (optional ? 2 : 0) + (repeated ? 1 : 0));
}

}  // namespace

Example::Example(std::u32string_view line) : text(line), runs(line.size() + 1) {
  for (std::size_t at = text.size(); at-- > 0;) {
    for (std::size_t index = 0; index < class_count; ++index) {
      runs[at][index] = class_members(index).contains(text[at]) ? runs[at + 1][index] + 1 : 0;
    }
  }
}

FormatSpace::FormatSpace(std::span<const std::u32string> examples, Weights weights)
    : weights_(weights),
      costs_(weights),
      examples_(examples.begin(), examples.end()),
      ranking_(examples.size()),
      longest_(examples.size()) {
  for (const std::u32string& example : examples) {
    goal_.push_back(static_cast<Position>(example.size()));
  }
  for (std::uint8_t char_class = 0; char_class < class_count; ++char_class) {
    for (const bool optional : {false, true}) {
      for (const bool repeated : {false, true}) {
        factors_.push_back({{}, char_class, optional, repeated});
      }
    }
  }
  factors_.push_back({.optional = false});
  factors_.push_back({.optional = true});
}

void FormatSpace::for_each_move(Positions node, Breadth breadth, const Visitor& visit) {
  visit_literal(node, visit);
  for (std::size_t index = 0; index < class_count; ++index) visit_class(node, index, visit);
  // An optional needs one example to take it and one to skip it.
  if (examples_.size() > 1) visit_optional_literals(node, breadth, visit);
}

void FormatSpace::visit_literal(Positions node, const Visitor& visit) {
  const std::u32string_view next = examples_[0].text.substr(node[0], 1);
  for (std::size_t i = 0; i < examples_.size(); ++i) {
    if (next.empty() || !examples_[i].text.substr(node[i]).starts_with(next[0])) return;
    longest_[i] = 1;
  }
  visit(move_of(literal_after(required_root, next), 1, {costs_.literal, 0}));
}

void FormatSpace::visit_optional_literals(Positions node, Breadth breadth, const Visitor& visit) {
  std::iota(ranking_.begin(), ranking_.end(), 0);
  if (breadth.examples < ranking_.size()) {
    std::stable_sort(ranking_.begin(), ranking_.end(), [&](std::size_t a, std::size_t b) {
      return goal_[a] - node[a] > goal_[b] - node[b];
    });
  }
  for (std::size_t rank = 0; rank < ranking_.size() && rank < breadth.examples; ++rank) {
    visit_prefixes(node, rank, breadth.characters, visit);
  }
}

/// Visits the prefixes of an example's remaining text, but for those that an earlier one has too.
void FormatSpace::visit_prefixes(Positions node, std::size_t rank, Position characters,
                                 const Visitor& visit) {
  const std::size_t source = ranking_[rank];
  const std::u32string_view text = examples_[source].text.substr(node[source], characters);
  std::fill(longest_.begin(), longest_.end(), 0);
  FactorId factor = optional_root;
  Price price = costs_.optional_literal;
  for (Position length = 1; length <= text.size(); ++length) {
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      const bool fits = longest_[i] == length - 1 && node[i] + length <= goal_[i] &&
                        examples_[i].text[node[i] + length - 1] == text[length - 1];
      longest_[i] = fits ? length : 0;
    }
    factor = literal_after(factor, text.substr(0, length));
    price.simplicity += costs_.optional_letter;
    const auto earlier = std::span(ranking_).first(rank);
    if (std::none_of(earlier.begin(), earlier.end(),
                     [&](std::size_t i) { return longest_[i] > 0; })) {
      visit(move_of(factor, length, price));
    }
  }
}

void FormatSpace::visit_class(Positions node, std::size_t char_class, const Visitor& visit) {
  std::size_t fitting = 0;
  for (std::size_t i = 0; i < examples_.size(); ++i) {
    longest_[i] = examples_[i].runs[node[i]][char_class];
    if (longest_[i] > 0) ++fitting;
  }
  if (fitting == 0) return;
  const auto visit_both = [&](bool repeated, const Price& required, const Price& optional) {
    if (fitting == examples_.size()) {
      visit(move_of(class_factor(char_class, false, repeated), 1, required));
    }
    if (examples_.size() > 1) visit(move_of(class_factor(char_class, true, repeated), 1, optional));
  };
  const ClassPrices& prices = costs_.classes[char_class];
  visit_both(true, prices.repeated, prices.optional_repeated);
  for (Position& longest : longest_) longest = std::min(longest, Position{1});
  visit_both(false, prices.once, prices.optional);
}

Move FormatSpace::move_of(FactorId factor, Position shortest, const Price& price) const {
  return {.factor = factor,
          .optional = factors_[factor].optional,
          .shortest = shortest,
          .longest = longest_,
          .cost = price.simplicity + price.per_example * static_cast<double>(examples_.size()),
          .cost_per_character = price.per_character};
}

FactorId FormatSpace::literal_after(FactorId prefix, std::u32string_view text) {
  const FactorId first = factors_[prefix].first_extension;
  for (FactorId id = first; id != 0; id = factors_[id].next_sibling) {
    if (factors_[id].text.back() == text.back()) return id;
  }
  factors_.push_back({.text = text, .optional = factors_[prefix].optional, .next_sibling = first});
  return factors_[prefix].first_extension = static_cast<FactorId>(factors_.size() - 1);
}

Regex FormatSpace::regex_of(FactorId id) {
  const Factor& factor = factors_[id];
  const Regex atom = factor.text.empty() ? Regex::set(class_members(factor.char_class))
                                         : Regex::literal(factor.text);
  return Regex::repeat(atom, factor.optional ? 0 : 1, factor.repeated ? Regex::unbounded : 1);
}

std::u32string FormatSpace::skeleton(std::span<const FactorId> path) const {
  std::u32string atoms;
  for (const FactorId id : path) {
    const Factor& factor = factors_[id];
    if (factor.optional) continue;
    atoms.push_back(factor.text.empty() ? past_unicode + factor.char_class : factor.text[0]);
  }
  return atoms;
}

}  // namespace inferex::paper
