// All that there is to say about a regex that someone typed: its parts, the formats that it is for,
// strings that it matches, and its problems.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/source/run.h"
#include "engine/source/source.h"

namespace inferex {

struct TypedPart {
  source::Span span;
  std::string meaning;
  /// A part that is too long for one phrase is followed by its own parts, one level deeper.
  std::uint32_t depth = 0;
};

struct Fix {
  /// "Escape the dot"
  std::string title;
  /// The whole regex.
  std::string regex;
  /// Otherwise it matches what was evidently meant.
  bool keeps_language = false;
};

struct RegexProblem {
  /// A stable name, such as "slow". docs/explain.md lists them.
  std::string_view kind;
  source::Span span;
  /// One sentence or two.
  std::string message;
  /// A string that shows it, as `prefix`, `pump` so many times, and `suffix`.
  struct Input {
    std::u32string prefix;
    std::u32string pump;
    std::size_t times = 0;
    std::u32string suffix;
    [[nodiscard]] std::string text() const;
  };
  std::optional<Input> input;
  std::optional<Fix> fix;
};

struct Overview {
  /// The known format that the whole regex is for, with its article, or empty.
  std::string format;
  /// The flags given from outside the text, in words, or empty.
  std::string flags;
  std::vector<TypedPart> parts;
  /// Each was run. There are none if the engine refuses the regex.
  std::vector<std::string> examples;
  std::vector<RegexProblem> problems;
};

[[nodiscard]] Overview overview_of(const source::Source& source,
                                   source::Extent extent = source::Extent::search);

}  // namespace inferex
