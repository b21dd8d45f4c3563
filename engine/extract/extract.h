// Finds values by example. A rule is a left context, a value and a right context, and the rest of
// the document is its evidence. Contexts and values are proposed from the marks, and every
// combination is run on a sample of the lines. Rules that find the same values are one reading.
// Fitted weights rank the readings, and the plainest rule of each is printed and run on PCRE2.
#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dialects/print.h"
#include "engine/extract/place.h"
#include "engine/extract/rule.h"

namespace inferex {

namespace limits {
/// Marks, and unmarks, in one request.
inline constexpr std::size_t marks = 1'000;
inline constexpr std::size_t marked_value_bytes = 2'000;
/// All the lines that hold a mark or an unmark, together.
inline constexpr std::size_t marked_lines_bytes = 1'000'000;
}  // namespace limits

struct ExtractRequest {
  /// UTF-8. The caller keeps the text alive.
  std::span<const std::string_view> lines;
  /// An empty mark stands for the token that it touches, or else for an empty value.
  std::vector<Place> marks;
  /// No value may overlap one of these, unless a mark does.
  std::vector<Place> unmarks;
  Dialect dialect = Dialect::javascript;
  RunOn run_on = RunOn::values;
  std::size_t top = 5;
  /// Asks for `Extracted::values`.
  bool lists_values = false;
  std::stop_token stop;
};

struct Extractor {
  extraction::Rule rule;
  Pattern pattern;
  /// The group that holds the value, or 0 for the whole match. Only in ERE can it pass 1.
  std::size_t group = 0;
  double probability = 0;
};

struct Extracted {
  /// Best first. Each finds every mark and no unmark. Empty if none does; a note then says why.
  std::vector<Extractor> candidates;
  /// What the first candidate finds, in document order.
  std::vector<Place> values;
  /// The request's marks, in document order, with tokens for the empty ones.
  std::vector<Place> marks;
  /// What the lines hold that bears on spelling.
  extraction::Script script;
  std::vector<std::string> notes;
};

/// Throws InputError, LimitError or Cancelled.
[[nodiscard]] Extracted extract(const ExtractRequest& request);

/// A pattern whose whole match is the value, for `grep -oP` in PCRE and for an editor's search in
/// Vim or JavaScript. Where those two cannot say that, it is the pattern with its group.
[[nodiscard]] Pattern value_pattern(const extraction::Rule& rule, const ExtractRequest& request,
                                    const extraction::Script& script, Dialect dialect);

}  // namespace inferex
