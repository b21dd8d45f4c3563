// A typed class in words. Unlike wording.h, which sums up a set, this names all that was typed: the
// reader may be looking for the one character that is missing.
#pragma once

#include <string>
#include <string_view>

#include "engine/source/source.h"

namespace inferex {

/// "digits or spaces", or "a digit or a space"
[[nodiscard]] std::string class_in_words(const source::Node& node, bool plural);

/// In quotes, or by name: "a tab".
[[nodiscard]] std::string text_in_words(std::u32string_view text);

}  // namespace inferex
