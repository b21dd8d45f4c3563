#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/regex/dialect.h"
#include "engine/regex/regex.h"

namespace inferex {

/// The dialect cannot say what the tree says. The message tells the user why.
struct Inexpressible : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct PrintOptions {
  Dialect dialect = Dialect::javascript;
  bool anchors = true;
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
