#pragma once

#include <map>
#include <string>

#include "engine/english/words/sentence.h"
#include "engine/regex/regex.h"

namespace inferex::english {

/// The features that any regex has, wherever it came from: how long and how odd it is, and whether
/// its counts and its text are in the description. They replace those of another regex.
void set_traits(const Regex& regex, const Sentence& sentence,
                std::map<std::string, double>& features);

}  // namespace inferex::english
