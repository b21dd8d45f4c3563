#include "engine/automata/comparison.h"

#include <algorithm>
#include <cstddef>

#include "engine/automata/compare.h"
#include "engine/regex/properties.h"
#include "engine/text/errors.h"

namespace inferex {
namespace {

/// A few milliseconds' worth.
constexpr std::size_t base_states = 4'000;
constexpr std::size_t max_constant_text = 10'000;

/// Constant text takes a state for each character of either regex, but those states are cheap.
std::size_t state_budget(const Regex& regex) {
  return base_states + 2 * std::min<std::size_t>(length_bounds(regex).min, max_constant_text);
}

}  // namespace

std::optional<Comparison> compare(const Regex& regex, const Regex& reference) {
  const std::size_t max_states = state_budget(reference);
  try {
    return Comparison{shortest_only_in(regex, reference, max_states),
                      shortest_only_in(reference, regex, max_states)};
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

bool surely_includes(const Regex& outer, const Regex& inner) {
  try {
    return !shortest_only_in(inner, outer, state_budget(inner));
  } catch (const LimitError&) {
    return false;
  }
}

}  // namespace inferex
