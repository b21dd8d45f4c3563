#pragma once

#include "engine/convert/convert.h"

namespace inferex::converting {

/// Writes the tree for a target that has these flags set, with the same meaning on `domain`.
[[nodiscard]] Conversion convert_under(const source::Source& source, const ConvertOptions& options,
                                       source::Flags flags, CharSet domain);

}  // namespace inferex::converting
