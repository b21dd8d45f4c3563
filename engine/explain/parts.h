// A typed regex in plain English, part by part.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/explain/known.h"
#include "engine/explain/overview.h"

namespace inferex {

[[nodiscard]] std::vector<TypedPart> parts_of(const source::Source& source,
                                              std::span<const KnownStretch> known);

/// One phrase for a node: "a digit", "the end of the text".
[[nodiscard]] std::string meaning_of(const source::Source& source, const source::Node& node);

/// Those given from outside: "ignoring case". Empty if there are none.
[[nodiscard]] std::string flags_in_words(const source::Source& source);

}  // namespace inferex
