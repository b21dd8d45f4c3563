#include "engine/candidates/comparison.h"

#include "engine/automata/compare.h"
#include "engine/errors.h"

namespace inferex {
namespace {

constexpr std::size_t max_states = 4'000;

}  // namespace

std::optional<Comparison> compare(const Regex& regex, const Regex& reference) {
  try {
    return Comparison{shortest_only_in(regex, reference, max_states),
                      shortest_only_in(reference, regex, max_states)};
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

bool surely_includes(const Regex& outer, const Regex& inner) {
  try {
    return !shortest_only_in(inner, outer, max_states);
  } catch (const LimitError&) {
    return false;
  }
}

}  // namespace inferex
