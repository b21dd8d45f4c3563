#pragma once

#include "engine/dialects/print.h"

namespace inferex::printing {

struct Anchors {
  bool start = true;
  bool end = true;
};

/// Spells the tree as it stands, and reads the text back. `&` and `~` become lookaheads, so they
/// may stand only where the line must end after them, and only with both anchors.
[[nodiscard]] Pattern write(const Regex& regex, Anchors anchors, const PrintOptions& options);

}  // namespace inferex::printing
