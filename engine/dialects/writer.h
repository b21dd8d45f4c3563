#pragma once

#include "engine/dialects/print.h"
#include "engine/dialects/syntax.h"

namespace inferex::printing {

struct Anchors {
  bool start = true;
  bool end = true;
};

/// Spells the tree as it stands. `&` and `~` become lookaheads, so they
/// may stand only where the line must end after them, and only with both anchors.
[[nodiscard]] Pattern write(const Regex& regex, Anchors anchors, const Syntax& syntax,
                            const PrintOptions& options);

}  // namespace inferex::printing
