// Finds the regexes that a document holds, and edits them. A regex is a regex literal, a string
// that the code passes as a pattern, or text that could hardly be anything else, in a string, a
// comment or a plain line. Ordinary strings are not regexes.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.h"
#include "server/host/languages.h"
#include "server/host/quoting.h"

namespace inferex::server {

/// Where the code that runs a regex needs it to match.
enum class Use {
  search,  ///< Anywhere. Also when the code does not say.
  prefix,  ///< At the start, as with Python's `re.match`
  whole,   ///< From end to end, as with `fullmatch` or an HTML `pattern`
};

/// Spans are bytes of the document.
struct RegexInFile {
  /// A stretch between one pair of quotes. A regex that is joined from strings has several.
  struct Piece {
    protocol::Span contents;
    /// Without a `quote`, the text stands as it is.
    Quoting quoting;
  };

  /// With its quotes or slashes, and any flags that are attached to them.
  protocol::Span whole;
  /// What the engine is given: no quotes, no delimiters, and the string's escapes undone.
  std::string pattern;
  Dialect dialect = Dialect::javascript;
  /// From the literal, the call or the command, as letters for `source::flags_of`.
  std::string flags;
  Use use = Use::search;
  /// If set, `pattern` is not what runs, and this says why: part of it is computed, say.
  std::string obstacle;
  /// For each code point of `pattern`, the text that spells it.
  std::vector<protocol::Span> spellings;
  std::vector<Piece> pieces;

  /// Where the code points of `pattern` from `begin` to `end` are written.
  [[nodiscard]] protocol::Span span_of(std::size_t begin, std::size_t end) const;
};

/// A document and its language. It refers to both, so it must not outlive them.
class RegexFinder {
 public:
  /// `host` is the language's, or what the settings chose instead.
  RegexFinder(const protocol::Text& text, std::string_view language_id, Host host);

  /// The regex that a cursor touches. It reads only a few kilobytes, so it suits the event loop.
  [[nodiscard]] std::optional<RegexInFile> at(std::size_t offset) const;

  /// Those that touch the span, in order. The time grows with the span. Throws Cancelled.
  [[nodiscard]] std::vector<RegexInFile> within(protocol::Span span,
                                                const std::stop_token& stop = {}) const;

  /// The text for `regex.whole` that gives it this pattern. What the two patterns share stays as it
  /// was typed, and the result is read back to check it. Nothing if these quotes cannot hold it.
  [[nodiscard]] std::optional<std::string> with_pattern(const RegexInFile& regex,
                                                        std::string_view pattern) const;

 private:
  [[nodiscard]] std::vector<RegexInFile> read(protocol::Span span, bool takes_any_text,
                                              const std::stop_token& stop) const;

  const protocol::Text& text_;
  std::string_view language_id_;
  Host host_;
};

}  // namespace inferex::server
