// Writes a typed regex in another dialect, part by part, so that it keeps its shape and its groups.
// This folder knows little of any dialect. For each class and anchor it tries spellings in turn,
// the typed one first, and keeps the first that the target's reader gives the same meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/dialects/print.h"
#include "engine/source/source.h"

namespace inferex {

/// The texts on which the two regexes must agree.
enum class Fidelity : std::uint8_t {
  exact,
  /// Lines of printable ASCII, tabs and the characters that the regex names. There `\d` and `$`
  /// mean the same in all dialects, so they stay as they are.
  plain,
};

struct ConvertOptions {
  Dialect dialect = Dialect::javascript;
  Fidelity fidelity = Fidelity::exact;
  /// It will be a JavaScript regex literal, which can carry the `i` flag.
  bool takes_flags = false;
};

/// A part of the regex that the target cannot say.
struct Obstacle {
  source::Span span;
  std::string message;
};

struct Conversion {
  /// Its text means nothing if there are obstacles.
  Pattern pattern;
  bool needs_ignore_case_flag = false;
  std::vector<Obstacle> obstacles;
};

[[nodiscard]] Conversion convert(const source::Source& source, const ConvertOptions& options);

/// An inner tree without `&`, `~` or `\b`, as text that can stand in place of `node`. Its classes
/// are spelled as the source spells them.
[[nodiscard]] std::optional<std::string> spell_within(const Regex& regex,
                                                      const source::Source& source,
                                                      const source::Node& node);

}  // namespace inferex
