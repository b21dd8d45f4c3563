// Keeps a pattern without anchors from matching part of a longer token, as `[A-Z]{4}-\d{4}` would
// in `INFRA-12345`.
#pragma once

#include "engine/dialects/print.h"

namespace inferex::printing {

enum class End { start, end };

/// The class of the endless run with which every match starts or ends. Empty if there is none.
[[nodiscard]] CharSet outer_run(const Regex& regex, End end);

/// Whether a match could start, or end, inside a word.
[[nodiscard]] bool may_cut_word(const Regex& regex, End end);

/// Adds `\b` where a match must start or end with a word character, and could stop inside a word.
[[nodiscard]] Regex with_token_boundaries(const Regex& regex);

/// For an end that may or may not be a word character, where `\b` would be wrong. `pattern` is the
/// printed `regex`. It gets lookaround, or a note if the dialect has none.
void guard_loose_ends(Pattern& pattern, const Regex& regex, Dialect dialect);

}  // namespace inferex::printing
