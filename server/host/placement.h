// Where a regex goes in code, so that a file that parsed still parses and keeps its values. On a
// line of its own it is a comment, unless a lone literal does no harm there. In a string it is
// escaped for that string. Where neither can be done, it is refused.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "server/host/lexed.h"
#include "server/host/quoting.h"

namespace inferex::server {

/// A wider edit than a place's own, which keeps the text that it spans and adds to it.
struct WiderEdit {
  Span span;
  std::string prefix;
  std::string suffix;
};

/// The span is replaced by the prefix, the regex and the suffix.
struct Placement {
  Span span;
  std::string prefix;
  std::string suffix;
  Quoting quoting;
  /// The id of the language that runs the regex there, if it is not the document's.
  std::string_view language_id;
  /// If set, there is no place, and this says why.
  std::string refusal;
  /// The edit that also adds what `quoting.lacks`, if that leaves the rest of the pattern working.
  std::optional<WiderEdit> with_unicode_mode;
};

/// What the selected text was taken for.
enum class Selected { strings, data, code };

class Placer {
 public:
  /// `has_own_literal` is false if the regex is quoted as in another language, or not at all.
  Placer(const Lexed& lexed, bool has_own_literal)
      : lexed_(lexed), notation_(*lexed.notation), has_own_literal_(has_own_literal) {}

  /// On a new line, after the string or the continued line that the offset may be in.
  [[nodiscard]] Placement below(std::size_t offset, std::string_view indentation) const;

  /// At the cursor if the code wants a pattern there, or if it `insists` and one can stand there.
  /// Else on the cursor's line if that is blank, or below it.
  [[nodiscard]] Placement at_cursor(std::size_t offset, bool insists) const;

  /// In place of samples. The span has no white space at its ends.
  [[nodiscard]] Placement instead_of(Span span, Selected selected) const;

 private:
  [[nodiscard]] std::optional<Placement> in_empty_literal(std::size_t offset) const;
  [[nodiscard]] Placement in_empty_regex(Span slashes) const;
  [[nodiscard]] Placement after_operator(std::size_t offset) const;
  [[nodiscard]] Placement on_or_below_line(std::size_t offset) const;
  [[nodiscard]] Placement own_line(Span span, std::string lead, std::string_view indentation) const;
  [[nodiscard]] Placement as_comment(Span span, std::string lead) const;
  [[nodiscard]] Placement as_value(Span span, std::string lead) const;
  [[nodiscard]] Placement in_line_comment(Span span, std::string lead) const;
  [[nodiscard]] Placement in_comment(const Token& comment, Span span) const;
  [[nodiscard]] Placement in_quotes(const Token& string, Span span) const;
  [[nodiscard]] Placement instead_of_comments(const Token& first, const Token& last,
                                              Span span) const;
  [[nodiscard]] Placement instead_of_strings(const Token& first, const Token& last) const;
  /// The innermost token whose own text holds the span.
  [[nodiscard]] const Token* token_around(Span span) const;
  [[nodiscard]] bool can_cut(const Token& string, std::size_t offset) const;

  const Lexed& lexed_;
  const Notation& notation_;
  bool has_own_literal_;
};

}  // namespace inferex::server
