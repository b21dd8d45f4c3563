// The language of a typed regex, as an inner tree that automata can work on.
#pragma once

#include "engine/regex/regex.h"
#include "engine/source/source.h"

namespace inferex::source {

struct LowerOptions {
  /// The lines in which a search finds a match, rather than those that match whole.
  bool search = false;
  /// Cuts each class that has ASCII members down to those, so the result holds for ASCII lines.
  /// Automata are far quicker without Unicode's classes.
  bool ascii = false;
  /// The text may hold line breaks. Otherwise they are given no thought, and `.` is `chars::dot()`.
  /// A `$` that ends the regex then takes the last line break, where the dialect lets it stand
  /// before one.
  bool line_breaks = false;
};

struct Lowered {
  /// It has no captures. Lookahead becomes `&` and `~`.
  Regex regex;
  /// If not, `regex` matches more: a back-reference stands for all that its group can take, and
  /// what cannot be said, such as most lookbehind, is left out.
  bool exact = true;
};

[[nodiscard]] Lowered lower(const Source& source, const LowerOptions& options = {});

/// The text that one node can take, whatever stands around it: anchors and lookaround are left out.
/// It has no `&`, `~` or `\b`.
[[nodiscard]] Regex text_taken(const Source& source, const Node& node, bool ascii = false);

}  // namespace inferex::source
