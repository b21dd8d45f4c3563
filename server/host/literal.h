// How a pattern is written in the language of the document that it lands in.
#pragma once

#include <string>
#include <vector>

#include "engine/dialects/print.h"
#include "server/host/languages.h"

namespace inferex::server {

struct Literal {
  /// One line of source code.
  std::string text;
  /// What the user must know to use it in this host, beyond the pattern's own notes.
  std::vector<std::string> notes;
};

/// `pattern` must have been printed in `host.dialect`.
[[nodiscard]] Literal host_literal(const Pattern& pattern, Host host);

}  // namespace inferex::server
