// A regex after some moves, and how it differs from its draft.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/repair/moves.h"

namespace inferex::repair {

struct Edited {
  /// A part of the draft, and the part of the text that stands for it.
  struct Patch {
    Span before;
    Span after;
  };

  std::u32string text;
  /// In order, and apart.
  std::vector<Patch> patches;
  /// For each move, a hash of the text that it replaced and put in.
  std::vector<std::size_t> moves;
  float price = 0;
  bool has_narrowed = false;
  Resort resort = Resort::none;

  /// From left to right. Those that are alike are given once.
  [[nodiscard]] std::vector<Change> changes(std::u32string_view draft) const;
};

/// The regex after one more move.
[[nodiscard]] Edited after(const Edited& before, const Move& move);

}  // namespace inferex::repair
