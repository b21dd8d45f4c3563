#pragma once

#include "tools/train_costs/parameters.h"

namespace inferex::train_costs {

/// The parameters with a random fifth of the cells put back to their prior. The suites are small,
/// and this keeps a task from being explained by one cell that only it touches.
class Dropout {
 public:
  Dropout(const Parameters& fitted, const Parameters& prior, std::uint32_t seed)
      : fitted_(fitted), prior_(prior), seed_(seed) {}

  /// Weights per character are never dropped.
  [[nodiscard]] bool keeps(const full::Term& term) const {
    std::uint32_t bits = (term.cell ^ seed_) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 15U) * 0xC2B2AE35U;
    return term.times != 1 || (bits >> 16U) % 5 != 0;
  }

  [[nodiscard]] float sum(full::Scope scope, std::span<const full::Term> terms) const {
    float total = 0;
    for (const full::Term& term : terms) {
      const float expected = prior_.weight(scope, term.cell);
      const float scale = term.times != 1 ? 1 : keeps(term) ? 1.25F : 0;
      total += term.times * (expected + scale * (fitted_.weight(scope, term.cell) - expected));
    }
    return total;
  }

 private:
  const Parameters& fitted_;
  const Parameters& prior_;
  std::uint32_t seed_;
};

}  // namespace inferex::train_costs
