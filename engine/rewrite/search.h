// A best-first search over the lattices of all plans. A partial pattern costs its atoms, and the
// neighbours that it can no longer match. Two that reach the same places in every line have the
// same future, so only the cheaper goes on.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/rewrite/neighbours.h"

namespace inferex::rewriting {

struct Found {
  Substitution substitution;
  float cost = 0;
  /// Equal for those that do the same to the neighbours.
  std::uint64_t effect = 0;
  /// What it paid for, if the trainer asked.
  std::unique_ptr<ByFeature> amounts;
};

struct SearchOptions {
  Abilities abilities;
  /// Rivals that cost up to so much more than the best are looked for too.
  float margin = 0;
  /// A share of the usual budget.
  float effort = 1;

  // For the trainer.
  const Weights* weights = &fitted_weights();
  bool itemises = false;
  /// Further pairs that must come out right, but are no evidence.
  std::span<const LinePair> secret_pairs;
};

/// Cheapest first. Each has been run on every pair.
[[nodiscard]] std::vector<Found> search(const Neighbours& neighbours, const SearchOptions& options);

/// Whether it turns each `before` into its `after`.
[[nodiscard]] bool explains(const Substitution& substitution, std::span<const LinePair> pairs);

}  // namespace inferex::rewriting
