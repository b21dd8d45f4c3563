// What the search asks of a path through a lattice, beyond the costs of its edges.
#pragma once

#include <cstdint>
#include <span>

#include "engine/rewrite/lattice.h"

namespace inferex::rewriting {

[[nodiscard]] bool is_literal_word(const Edge& edge);

/// Whether a line that fails at `edge` differs in a value, rather than in the names around it.
[[nodiscard]] bool is_about_a_value(const Edge& last, const Edge& edge, const Alignment& alignment);

/// What the pattern pays for changing many lines. The less it names, the more.
[[nodiscard]] float risk_of(std::span<const Edge* const> path, const Alignment& alignment,
                            const Vocabulary& vocabulary);

/// Several paths may spell one substitution.
[[nodiscard]] std::uint64_t hash_of(const Substitution& substitution);

}  // namespace inferex::rewriting
