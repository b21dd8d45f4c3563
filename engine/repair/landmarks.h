#pragma once

#include "engine/regex/char_set.h"
#include "engine/source/source.h"

namespace inferex::repair {

/// The marks that every match holds, such as the `@` of an address. They give a format its shape.
[[nodiscard]] CharSet landmarks_of(const source::Node& node);

}  // namespace inferex::repair
