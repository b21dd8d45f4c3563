// People select more than the samples: a title, a header, a stack trace in a log, a few dirty
// lines. This folder finds such lines. Leaving out a real sample would be a fault, so each kind
// needs evidence of its own, and being different from a few others is none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/lines/sample.h"
#include "engine/regex/regex.h"
#include "engine/untidy/table.h"

namespace inferex {

enum class Oddity : std::uint8_t { title, header, rule, total, empty, wrapped, trace, stray };

[[nodiscard]] std::string_view name_of(Oddity oddity);

struct OddLine {
  std::size_t index = 0;
  Oddity kind = Oddity::stray;
};

struct Untidy {
  /// In the order of the lines.
  std::vector<OddLine> odd_lines;
  /// The other lines, unless there is no odd one.
  std::vector<std::string_view> kept;
  /// The columns, if there is a header.
  std::optional<TableLayout> table;
};

/// The best regex for some lines, if there is one.
using Generaliser = std::function<std::optional<Regex>(Lines)>;

/// The last `confirmed` lines are the user's answers, and stay. Without a generaliser, it looks for
/// no stray lines.
[[nodiscard]] Untidy find_odd_lines(Lines lines, std::size_t confirmed,
                                    const Generaliser& generalise,
                                    const std::stop_token& stop = {});

/// The same without stray lines, if the lines are a table with delimiters and a header. That is
/// told from the first few.
[[nodiscard]] Untidy frame_of_table(Lines lines, const std::stop_token& stop);

/// `the header "id,name" and 2 stray lines ("???", "end")`
[[nodiscard]] std::string in_words(const std::vector<OddLine>& odd_lines, Lines lines);

/// Matches the odd lines, and others like them where they have a shape. Throws LimitError.
[[nodiscard]] Regex regex_for(const std::vector<OddLine>& odd_lines, Lines lines,
                              const Generaliser& generalise);

}  // namespace inferex
