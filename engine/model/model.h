// The default way from samples to a regex: a search of a version space for the cheapest template.
//
//   columns   the samples, and the text that one factor would take from each of them
//   features  what the model sees of a factor, and the fitted weights that price it
//   grammar   the cuts and shapes that make up the version space
//   rules     what negatives teach
//
// docs/inference.md gives the method.
#pragma once

#include "engine/template/hypothesis.h"

namespace inferex::model {

struct Model;

/// Throws LimitError when an exact search would pass its limit. Otherwise there is no hypothesis
/// only if the lines are too long to get through, or span lines and no rule fits.
[[nodiscard]] Hypotheses search(const Problem& problem);
[[nodiscard]] Hypotheses search(const Problem& problem, const Model& model);

/// The cost in nats of any template, on the scale of the search's own. Infinite if it misses one
/// of the problem's examples.
[[nodiscard]] double price(const Template& shape, const Problem& problem);

[[nodiscard]] double chance_from(double log_odds);

}  // namespace inferex::model
