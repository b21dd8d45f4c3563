#include "engine/paper/costs.h"

#include <cmath>

namespace inferex::paper {
namespace {

constexpr double another_factor = 0.95;
constexpr double literal_prior = 0.3;
constexpr double printable_characters = 95;
constexpr std::array<double, class_count> class_priors = {0.095, 0.095, 0.095, 0.01, 0.005};

}  // namespace

const CharSet& class_members(std::size_t char_class) {
  static const std::array<CharSet, class_count> classes = {chars::digit(), chars::lower(),
                                                           chars::upper(), chars::letter(),
                                                           chars::letter() | chars::digit()};
  return classes[char_class];
}

Costs::Costs(Weights weights) {
  // Each argument is one over a probability.
  const auto price = [&](double factor, double example, double character = 1) {
    return Price{weights.simplicity * std::log(factor / another_factor),
                 weights.specificity * std::log(example),
                 weights.specificity * std::log(character)};
  };
  literal = price(printable_characters / literal_prior, 1).simplicity;
  optional_literal = price(3 * printable_characters / literal_prior, 2);
  optional_letter = weights.simplicity * std::log(printable_characters + 1);
  for (std::size_t index = 0; index < class_count; ++index) {
    const double prior = class_priors[index];
    const auto size = static_cast<double>(class_members(index).size());
    classes[index] = {.once = price(1 / prior, size),
                      .optional = price(3 / prior, size + 1),
                      .repeated = price(2 / prior, size, size + 1),
                      .optional_repeated = price(6 / prior, size + 1, size + 1)};
  }
}

}  // namespace inferex::paper
