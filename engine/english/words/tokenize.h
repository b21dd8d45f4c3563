#pragma once

#include <string_view>
#include <vector>

#include "engine/english/words/sentence.h"

namespace inferex::english {

[[nodiscard]] std::vector<Token> tokenize(std::string_view text, const Lexicon& lexicon);

}  // namespace inferex::english
