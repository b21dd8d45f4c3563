#pragma once

#include "engine/automata/dfa.h"
#include "engine/formats/outline.h"

namespace inferex::catalogue_compiler {

/// The outlines of all the texts that start with a match.
[[nodiscard]] formats::Outline outlines_of(const automata::Dfa& sign);

}  // namespace inferex::catalogue_compiler
