// A rule as pieces, and its text in each dialect. The regex tree describes whole lines, so what
// only a search needs (anchors, laziness, lookaround) stands between trees here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/dialects/print.h"
#include "engine/regex/regex.h"

namespace inferex::extraction {

struct Piece {
  enum class Kind : std::uint8_t {
    plain,
    lazy,  ///< a repeat that takes as little as it can
    line_start,
    line_end,
    ahead,
    not_ahead,
    behind,
    bar,         ///< divides the value into two alternatives
    word_start,  ///< no word character stands before; the regex is what follows
    word_end,    ///< none follows; the regex is what stands before
  };

  Kind kind = Kind::plain;
  Regex regex;
  /// For the last two kinds: letters past ASCII count as word characters too.
  bool is_wide = false;
};

using Pieces = std::vector<Piece>;

struct Rule {
  Pieces before;
  Pieces value;
  Pieces after;
  /// Some value runs to the end of its line, so it could take a line break that is left there.
  bool reaches_line_end = false;
};

/// What a document holds. Where it has no letter or digit past ASCII, `\w`, `\d` and `\b` mean the
/// same in every engine, and so are written plainly.
struct Script {
  Hazards hazards;
  bool has_foreign_letters = false;
  bool has_unspaced_letters = false;
  bool has_foreign_digits = false;

  Script() = default;
  explicit Script(std::span<const std::string_view> lines);
};

enum class Form : std::uint8_t {
  /// The value is group 1, or the whole match if there is no context.
  group,
  /// The whole match is the value: `\K` in PCRE, `\zs` in Vim, lookbehind in JavaScript.
  bare,
  /// The same in PCRE, but each search starts after the last one's right context.
  bare_in_turn,
};

struct Spelling {
  Dialect dialect = Dialect::pcre;
  Form form = Form::group;
  RunOn run_on = RunOn::values;
  Script script;
};

struct Printed {
  Pattern pattern;
  std::size_t group = 0;
};

/// Whether the dialect has lookaround, and a lazy repeat that leaves the others greedy.
[[nodiscard]] bool has_lookaround(Dialect dialect);
[[nodiscard]] bool has_lazy_repeats(Dialect dialect);

/// Throws Inexpressible.
[[nodiscard]] Printed print_rule(const Rule& rule, const Spelling& spelling);

}  // namespace inferex::extraction
