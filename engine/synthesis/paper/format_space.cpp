#include "engine/synthesis/paper/format_space.h"

#include <algorithm>
#include <limits>

namespace inferex::paper {
namespace {

// The roots of the two tries of literals.
constexpr FactorId required_root = std::numeric_limits<FactorId>::max();
constexpr FactorId optional_root = required_root - 1;

constexpr char32_t past_unicode = 0x110000;

/// The class factors come first, in this order.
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
}

void FormatSpace::for_each_move(Positions node, Position reach, const Visitor& visit) {
  visit_literal(node, visit);
  for (std::size_t index = 0; index < class_count; ++index) visit_class(node, index, visit);
  if (examples_.size() == 1)
    return;  // An optional needs one example to take it and one to skip it.
  for (std::size_t leader = 0; leader < examples_.size(); ++leader) {
    visit_optional_literals(node, leader, reach, visit);
  }
}

void FormatSpace::visit_literal(Positions node, const Visitor& visit) {
  const std::u32string_view next = examples_[0].text.substr(node[0], 1);
  for (std::size_t i = 0; i < examples_.size(); ++i) {
    if (next.empty() || !examples_[i].text.substr(node[i]).starts_with(next[0])) return;
    longest_[i] = 1;
  }
  visit(move_of(literal_after(required_root, next), 1, {costs_.literal, 0}));
}

/// Visits the prefixes of the leader's remaining text, but for those that an earlier example has.
void FormatSpace::visit_optional_literals(Positions node, std::size_t leader, Position reach,
                                          const Visitor& visit) {
  const std::u32string_view text = examples_[leader].text.substr(node[leader], reach);
  std::fill(longest_.begin(), longest_.end(), 0);
  FactorId factor = optional_root;
  Price price = costs_.optional_literal;
  for (Position length = 1; length <= text.size(); ++length) {
    bool seen = false;
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      const bool fits = longest_[i] == length - 1 && node[i] + length <= goal_[i] &&
                        examples_[i].text[node[i] + length - 1] == text[length - 1];
      longest_[i] = fits ? length : 0;
      seen |= fits && i < leader;
    }
    factor = literal_after(factor, text.substr(0, length));
    price.simplicity += costs_.optional_letter;
    if (!seen) visit(move_of(factor, length, price));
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
  const auto [entry, added] = literals_.try_emplace(std::uint64_t{prefix} << 32U | text.back(),
                                                    static_cast<FactorId>(factors_.size()));
  if (added) factors_.push_back({.text = text, .optional = prefix != required_root});
  return entry->second;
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
