// This folder turns a tree into text for one engine. It rewrites what the engine lacks or would be
// slow on, spells the result from a table of dialects, and then reads its own text back as that
// engine would, so that callers check what was printed and not what was meant.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dialects/dialect.h"
#include "engine/regex/regex.h"

namespace inferex {

/// The dialect cannot say what the tree says. The message tells the user why.
struct Inexpressible : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Characters on which engines disagree. A pattern keeps to plain spellings such as `.` unless the
/// lines that it is meant for hold one of them.
struct Hazards {
  bool past_ascii = false;
  /// LF, VT, FF, CR, U+0085, U+2028 or U+2029.
  bool line_breaks = false;
  /// A character past U+FFFF.
  bool astral = false;
  /// A combining mark, or an emoji made of several characters.
  bool clusters = false;
  /// A space past ASCII, or another character that only some engines count as `\s`.
  bool odd_spaces = false;

  /// Takes note of UTF-8 text: a sample, or a line that must not match.
  void scan(std::string_view line);
};

/// What a pattern will be run on, which decides how it may end.
enum class RunOn {
  /// Strings to validate: nothing may follow the match.
  values,
  /// A file's lines, which many programs read with their line feed.
  lines,
  /// The same, in a file whose lines end in CRLF. Tools such as grep leave the CR on the line.
  crlf_lines,
};

struct PrintOptions {
  Dialect dialect = Dialect::javascript;
  bool anchors = true;
  /// Without anchors, boundaries keep it from matching part of a longer word or number.
  bool whole_tokens = false;
  /// The pattern is to be searched for: a `.*` at either end is left out, with that end's anchor.
  bool search = false;
  RunOn run_on = RunOn::values;
  Hazards hazards;
  /// The lines that the pattern must match. They are read only to keep a stand-in short and, with
  /// anchors off, to check that a search finds each of them whole.
  std::span<const std::string_view> samples;
};

struct Pattern {
  std::string text;
  /// JavaScript needs the `u` flag for it.
  bool needs_unicode_flag = false;
  /// An engine that reads UTF-8 byte by byte would give other answers.
  bool needs_decoded_text = false;
  /// What `text` reads back as, unless that is the very tree. Where a stand-in makes it take other
  /// lines, a note says so.
  std::optional<Regex> meaning;
  std::vector<std::string> notes;
};

/// Takes any tree, with `both` and `negation` too. Throws Inexpressible.
[[nodiscard]] Pattern print(const Regex& regex, const PrintOptions& options = {});

}  // namespace inferex
