// Lines as rows of cells: divided by a mark as in CSV, or aligned by blanks as commands print them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/lines/sample.h"

namespace inferex {

using CellTexts = std::vector<std::string_view>;

struct TableLayout {
  /// A space stands for any run of blanks.
  char mark = ',';
  std::size_t width = 0;
  /// Where each column but the first starts, in characters, if only its place tells it. Otherwise
  /// blanks divide the cells, and the last one takes the rest of the line.
  std::vector<std::size_t> starts;
  /// One for each column, or none.
  std::vector<std::string> titles;

  /// Nothing if the line has another number of cells. Between marks, a cell keeps its padding and
  /// its quotes.
  [[nodiscard]] std::optional<CellTexts> cells_of(std::string_view line) const;
};

/// The table of two or more columns that the first line and nearly all the rows fit. Its titles are
/// the cells of that line, whether or not they read like titles.
[[nodiscard]] std::optional<TableLayout> table_under(std::string_view first, Lines rows);

[[nodiscard]] std::string_view without_blanks(std::string_view text);
/// A cell without its padding and quotes.
[[nodiscard]] std::string_view contents_of(std::string_view cell);
[[nodiscard]] CellTexts words_in(std::string_view line);

}  // namespace inferex
