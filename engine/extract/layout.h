// What the sample shows of being a table.
#pragma once

#include <optional>
#include <vector>

#include "engine/extract/sample.h"

namespace inferex::extraction {

/// Columns past this are not counted.
inline constexpr Offset max_width = 1000;

/// In characters, from 0. Stops just past `max_width`.
[[nodiscard]] Offset column_of(const View& view, Offset at);

/// The columns of the cell that holds the marks, if lines are cut at fixed widths.
struct Cell {
  /// Each is at the emptiest column of the gap on that side.
  Offset start = 0;
  Offset end = 0;
  /// Where the next cell's text starts on a marked line, or `nowhere`.
  Offset next = 0;
  /// The line is padded, and nearly all others are blank at the same two columns.
  bool is_aligned = false;
};

[[nodiscard]] std::optional<Cell> cell_of(const Sample& sample);

/// If each mark fills a cell in one column of a table, what fills its cells in all the rows,
/// without padding or quotes. The table may be delimited or of fixed widths.
[[nodiscard]] std::vector<Span> cells_like_marks(const Sample& sample);

/// The first lines that stand above the marks and are unlike a row, such as a title or a header.
[[nodiscard]] std::vector<Span> heading_of(const Sample& sample);

}  // namespace inferex::extraction
