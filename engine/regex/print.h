#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/regex/dialect.h"
#include "engine/regex/regex.h"

namespace inferex {

/// The dialect cannot say what the tree says. The message tells the user why.
struct Inexpressible : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Characters on which engines disagree. A pattern keeps to plain spellings such as `.` unless the
/// lines that it is meant for hold one of them.
struct Hazards {
  /// LF, CR, U+0085, U+2028 or U+2029.
  bool line_breaks = false;
  /// A character past U+FFFF.
  bool astral = false;

  /// Takes note of UTF-8 text: a sample, or a line that must not match.
  void scan(std::string_view line);
};

struct PrintOptions {
  Dialect dialect = Dialect::javascript;
  bool anchors = true;
  Hazards hazards;
};

struct Pattern {
  std::string text;
  /// JavaScript needs the `u` flag for it.
  bool needs_unicode_flag = false;
  /// What `text` means, when a stand-in makes that differ from the tree. A note says how.
  std::optional<Regex> meaning;
  std::vector<std::string> notes;
};

/// Takes any tree, with `both` and `negation` too. Throws Inexpressible.
[[nodiscard]] Pattern print(const Regex& regex, const PrintOptions& options = {});

}  // namespace inferex
