// A best-first search over the texts of a regex. A state is ranked by the price of its moves and by
// what the faults that are left may cost, and is read and aligned only when its turn comes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/repair/edited.h"

namespace inferex::repair {

/// The size principle counts for little, since people choose their examples to show a fault.
inline constexpr float weight_of_surprise = 0.12F;

/// The few lines that a search looks at.
struct Lines {
  std::vector<std::u32string> examples;
  std::vector<std::u32string> negatives;
  /// Lines that match now. Losing one has a price.
  std::vector<std::u32string> kept;
};

/// Repairs that fit the lines, cheapest first. It returns what it has when the budget is spent.
[[nodiscard]] std::vector<Edited> search(const source::Source& draft, const Lines& lines, Fit fit,
                                         std::size_t wanted, Budget& budget);

/// Nothing if the engine would refuse the text, or read it with other groups than the draft's.
[[nodiscard]] std::optional<source::Source> read_like(const source::Source& draft,
                                                      std::u32string text);

}  // namespace inferex::repair
