// The work behind `RegexFinder`: it tells the regexes of an excerpt from its other text.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string>
#include <vector>

#include "server/host/regex_at.h"

namespace inferex::server {

struct ExcerptOptions {
  /// Null for plain text.
  const Notation* notation = nullptr;
  LiteralStyle language = LiteralStyle::bare;
  Dialect dialect = Dialect::javascript;
  /// Even text that does not look like a regex counts.
  bool takes_any_text = false;
  std::stop_token stop;
};

struct ExcerptRegex {
  RegexInFile regex;
  /// The variable that gets it, if any.
  std::string variable;
};

/// At least those that touch `interest`. All spans count from the start of the excerpt.
[[nodiscard]] std::vector<ExcerptRegex> regexes_in(std::string excerpt, protocol::Span interest,
                                                   const ExcerptOptions& options);

/// Moves all its spans on.
void shift(RegexInFile& regex, std::size_t by);

[[nodiscard]] inline bool touches(protocol::Span a, protocol::Span b) {
  return a.begin <= b.end && b.begin <= a.end;
}

}  // namespace inferex::server
