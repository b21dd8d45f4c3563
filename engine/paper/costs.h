// The paper's grammar and its Bayesian cost, with the constants of its authors' prototype.
#pragma once

#include <array>
#include <cstddef>

#include "engine/regex/char_set.h"

namespace inferex::paper {

/// Scales the two terms of the cost: for ablations, and for the heuristic's shares.
struct Weights {
  double simplicity = 1;
  double specificity = 1;
};

/// In nats. An example that skips an optional factor still pays `per_example`.
struct Price {
  double simplicity;
  double per_example;
  double per_character = 0;  ///< of each example
};

struct ClassPrices {
  Price once;
  Price optional;
  Price repeated;
  Price optional_repeated;
};

inline constexpr std::size_t class_count = 5;

[[nodiscard]] const CharSet& class_members(std::size_t char_class);

struct Costs {
  explicit Costs(Weights weights);

  /// The simplicity of one literal character, which has no specificity.
  double literal;
  Price optional_literal;
  /// What each character of an optional literal adds to its simplicity.
  double optional_letter;
  std::array<ClassPrices, class_count> classes;
};

}  // namespace inferex::paper
