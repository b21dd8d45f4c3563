#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::automata {

struct DfaState {
  struct Edge {
    CharSet members;
    std::uint32_t target;
  };

  bool accepts = false;
  std::vector<Edge> edges;
};

/// The start comes first. The dead state is left out, so the empty language has no states.
using Dfa = std::vector<DfaState>;

/// The minimal automaton of the lines that match, or nothing if building it takes more states.
[[nodiscard]] std::optional<Dfa> minimal_dfa(const Regex& regex, std::size_t max_states);

}  // namespace inferex::automata
