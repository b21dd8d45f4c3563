// Writes a pattern for one spot in a document, such as between quotes that are already there.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine/dialects/print.h"
#include "server/host/notation.h"

namespace inferex::server {

/// How an engine is told to read characters.
enum class UnicodeMode { none, flag, utf_option };

/// By default, the host's literal as it is.
struct Quoting {
  /// The string or regex that the pattern goes into, and its delimiters as they were typed.
  std::optional<Quote> quote;
  std::string open;
  std::string close;
  /// It takes only part of their contents, so the delimiters are not written again.
  bool is_fragment = false;
  /// Other text stands beside it there, so anchors would be wrong.
  bool joins_a_pattern = false;
  /// The host's literal may stand in, where these quotes cannot hold the pattern as it is.
  bool may_requote = false;
  /// What would end the pattern inside its string, as in PHP or sed.
  char delimiter = '\0';
  /// The engine skips spaces, and takes `#` for a comment.
  bool has_free_spacing = false;
  /// The pattern starts here, and its engine reads bytes unless `(*UTF)` leads it.
  bool takes_utf_option = false;
  /// What the pattern around it is without, so that one that needs it cannot go there.
  UnicodeMode lacks = UnicodeMode::none;
  /// It stands without quotes after Bash's `=~`.
  bool is_bash_word = false;
  /// What would end the comment or change the string, with a space between entries.
  std::string forbidden;

  bool operator==(const Quoting&) const = default;
};

/// The size of the escape, the class or the single byte that starts the pattern.
[[nodiscard]] std::size_t piece_size(std::string_view pattern, Dialect dialect);

/// Whether the pattern would mean something else there, for want of `quoting.lacks`.
[[nodiscard]] bool misses_unicode_mode(const Pattern& pattern, Dialect dialect,
                                       const Quoting& quoting);

/// Nothing if the spot cannot hold it. `literal` is the host's literal for the pattern.
[[nodiscard]] std::optional<std::string> written(const Pattern& pattern, Dialect dialect,
                                                 std::string_view literal, const Quoting& quoting);

}  // namespace inferex::server
