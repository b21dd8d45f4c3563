// A document, split into code and the comments and literals within it. Nothing is parsed, so a
// file that is half written still gives an answer.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.h"
#include "server/host/notation.h"

namespace inferex::server {

using protocol::Span;

struct Token {
  enum class Kind {
    line_comment,
    block_comment,
    string,
    attribute,
    regex,
    unquoted,  ///< A YAML scalar
    other,     ///< Text that cannot be edited safely, such as a here document
  };

  Kind kind = Kind::other;
  Span whole;
  /// Its text, without delimiters and embedded code. There is at least one.
  std::vector<Span> runs;
  Quote quote;

  [[nodiscard]] Span contents() const { return {runs.front().begin, runs.back().end}; }
  [[nodiscard]] bool is_comment() const {
    return kind == Kind::line_comment || kind == Kind::block_comment;
  }
};

struct Lexed {
  /// In the skeleton, each byte of a literal.
  static constexpr char literal = '"';
  /// In the skeleton, a line break after which a new line would change the program.
  static constexpr char joined = '\v';

  /// The document, and one more line break.
  std::string text;
  const Notation* notation = nullptr;
  /// The text with its comments blanked and its literals masked, so that only code is left.
  std::string skeleton;
  /// Those that touch the span of interest. One inside another comes before it.
  std::vector<Token> tokens;
  /// In a page of markup, the stretches that are code.
  std::vector<Span> scripts;

  [[nodiscard]] std::string_view slice(Span span) const {
    return std::string_view(text).substr(span.begin, span.size());
  }
  /// The skeleton up to the last code before the offset.
  [[nodiscard]] std::string_view code_before(std::size_t offset) const;
  /// The skeleton from the first code at or after the offset.
  [[nodiscard]] std::string_view code_after(std::size_t offset) const;
  /// Whether no code stands between the offset and the end of its line.
  [[nodiscard]] bool ends_line(std::size_t offset) const;
  /// Where the line starts, counting lines that are joined as one.
  [[nodiscard]] std::size_t line_start(std::size_t offset) const;
  /// Of the line that `line_start` finds.
  [[nodiscard]] std::string_view indentation_at(std::size_t offset) const;
  /// The innermost bracket that is open at the offset, or npos.
  [[nodiscard]] std::size_t open_bracket(std::size_t offset) const;
  [[nodiscard]] bool is_markup(std::size_t offset) const;
};

/// Throws Cancelled.
[[nodiscard]] Lexed lex(std::string text, const Notation& notation, Span interest,
                        const std::stop_token& stop);

}  // namespace inferex::server
