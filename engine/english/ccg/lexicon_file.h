#pragma once

#include <string_view>

#include "engine/english/ccg/lexicon.h"

namespace inferex::english {

/// Reads the format that docs/english-model.md describes.
[[nodiscard]] Lexicon read_lexicon(std::string_view text);

}  // namespace inferex::english
