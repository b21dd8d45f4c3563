// Finds the stretches of a typed regex that are for a format of the catalogue.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/formats/catalogue.h"
#include "engine/source/source.h"

namespace inferex {

struct KnownStretch {
  /// Neighbours in a sequence, or one node.
  std::span<const source::Node> nodes;
  const formats::Format* format = nullptr;
  /// The format's examples that the stretch matches.
  std::vector<std::u32string> examples;
  /// It is all of the regex, but for anchors.
  bool is_whole = false;
};

/// They do not overlap.
[[nodiscard]] std::vector<KnownStretch> known_stretches(const source::Source& source);

/// The one that starts with this node, or null.
[[nodiscard]] const KnownStretch* starting_at(const source::Node& node,
                                              std::span<const KnownStretch> known);

}  // namespace inferex
