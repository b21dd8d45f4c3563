// Says a set of characters in a dialect, exactly where it can and else with a stand-in.
#pragma once

#include <string>
#include <string_view>

#include "engine/dialects/print.h"
#include "engine/dialects/syntax.h"

namespace inferex::printing {

struct PrintedClass {
  /// One atom, which a quantifier may follow.
  std::string text;
  /// For a stand-in, how it differs.
  std::string_view note;
};

/// `in_run` says that it stands under `*` or `+`, where counting UTF-16 units does no harm.
[[nodiscard]] PrintedClass print_class(const CharSet& members, bool in_run, const Syntax& syntax,
                                       const PrintOptions& options);

/// Whether ERE, which has no escapes, needs a stand-in for the character.
[[nodiscard]] bool is_unwritable_in_ere(char32_t c);

/// Whether some engines count it as `\s`, though it is no ASCII space.
[[nodiscard]] bool is_odd_space(char32_t c);

/// Zero-width joiners, flag halves and skin tones, which Neovim reads as it does combining marks.
[[nodiscard]] const CharSet& emoji_joiners();

/// Whether the set is scattered like a Unicode category. Those are slow to list, so ask this first.
[[nodiscard]] bool is_intricate(const CharSet& members);

}  // namespace inferex::printing
