#pragma once

#include <string_view>

#include "engine/regex/regex.h"

namespace inferex {

/// The field as a person would edit it so that it also takes the text: one more word in an enum, a
/// wider count, a sign or a fraction on a number, or a larger class.
[[nodiscard]] Regex generalised(const Regex& field, std::string_view utf8);

}  // namespace inferex
