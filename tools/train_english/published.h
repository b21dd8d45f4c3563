// The system of Kushman and Barzilay (2013), which has no written lexicon.
#pragma once

#include <cstddef>

#include "tools/train_english/judge.h"
#include "tools/train_english/suite.h"

namespace inferex::english {

/// Learns a lexicon and its weights from whole sentences. `equality` is what training takes for a
/// correct parse; the held-out tasks that are solved are always counted by their language.
[[nodiscard]] std::size_t solved_by_published(const Fold& fold, Equality equality);

/// The baseline: the regex of the most similar training sentence, with the new strings and numbers.
[[nodiscard]] std::size_t solved_by_nearest_template(const Fold& fold);

}  // namespace inferex::english
