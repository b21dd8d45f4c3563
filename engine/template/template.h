// A template is a regex as a reader sees it: constant text and fields, in order. Each field knows
// its format and the values that it took from the samples. Every search returns one, and captures,
// names, explanations and widening all read it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex {

namespace formats {
class Format;
}

struct Part;
using Parts = std::vector<Part>;

/// Where a field's name came from. The last three say what the field is.
enum class NameSource {
  kind,       ///< only what it holds: "number", "text"
  neighbour,  ///< a word beside it, which may mean something else
  format,     ///< the catalogue: "date"
  role,       ///< a well-known position: "pid"
  key,        ///< as in `size=`, or a column's title
};

/// Whether a named group goes round a part.
enum class Captured {
  open,   ///< not decided: it may be a piece of a value, or hold several
  whole,  ///< it is one value
  none,
};

/// Constant text if `regex` is a literal, and otherwise a field.
struct Part {
  /// All that the part matches, including nothing if it is optional.
  Regex regex;
  /// The catalogue's row, if the values were recognised.
  const formats::Format* format = nullptr;
  /// A name for its capture. Empty until the fields are named.
  std::string name;
  /// What it took from each sample that reached it; empty where a sample skipped it.
  std::vector<std::u32string> values;
  /// What an optional group holds, or each branch of an alternation.
  std::vector<Parts> branches;
  NameSource named_by = NameSource::kind;
  Captured grouping = Captured::open;
};

struct Template {
  Parts parts;
  /// Rules that the whole line also obeys, such as holding a digit or lacking a word.
  std::vector<Regex> conditions;

  [[nodiscard]] Regex regex() const;
};

[[nodiscard]] Regex regex_of(std::span<const Part> parts);

/// Neighbours as one part, with no format, name or branches.
[[nodiscard]] Part joined(std::span<const Part> parts);

}  // namespace inferex
