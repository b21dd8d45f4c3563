// A best-first search over the lattices of all alignments. A partial pattern costs its atoms, and
// the neighbours that it can no longer match. Two that reach the same places in every line have
// the same future, so only the cheaper goes on.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/rewrite/neighbours.h"

namespace inferex::rewriting {

struct Found {
  Substitution substitution;
  float cost = 0;
  std::uint64_t effect = 0;
};

enum class Wanted : std::uint8_t { best, rivals_too };

/// Cheapest first. Each has been run on every pair.
[[nodiscard]] std::vector<Found> search(std::span<const LinePair> pairs,
                                        const Neighbours& neighbours, Abilities abilities,
                                        Wanted wanted);

/// Whether it turns each `before` into its `after`.
[[nodiscard]] bool explains(const Substitution& substitution, std::span<const LinePair> pairs);

}  // namespace inferex::rewriting
