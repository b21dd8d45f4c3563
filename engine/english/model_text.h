// The files in model/, compiled in.
#pragma once

#include <string_view>

namespace inferex::english {

extern const std::string_view lexicon_text, weights_text, repairs_text, synonyms_text, notes_text;

}  // namespace inferex::english
