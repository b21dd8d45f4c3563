// One finder for each kind of odd line. Each gives indices into the lines that it was given.
#pragma once

#include "engine/untidy/untidy.h"

namespace inferex {

struct Margins {
  std::vector<OddLine> odd_lines;
  std::optional<TableLayout> table;
};

/// What stands round the rows: titles, a header, rule lines and a total.
[[nodiscard]] Margins frame_of(Lines lines, const std::stop_token& stop);

/// The rows of a spreadsheet that are empty, as `,,` is, or that span several lines.
[[nodiscard]] std::vector<OddLine> broken_rows_in(Lines lines, const std::stop_token& stop);

/// The stack traces between the records of a log.
[[nodiscard]] std::vector<OddLine> traces_in(Lines lines, const std::stop_token& stop);

/// A very few lines that lack what all the others have.
[[nodiscard]] std::vector<OddLine> strays_in(Lines lines, const Generaliser& generalise,
                                             const std::stop_token& stop);

}  // namespace inferex
