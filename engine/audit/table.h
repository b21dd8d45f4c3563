// One column of a CSV file, or of a table with another delimiter. Quotes are read as RFC 4180 has
// them, so a cell may hold delimiters and line breaks.
#pragma once

#include <cstdint>
#include <deque>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/lines/sample.h"

namespace inferex {

struct ColumnChoice {
  /// The column that holds this byte of one of the lines.
  struct At {
    std::size_t line = 0;
    std::size_t byte = 0;
  };

  /// Text is a title, or else a number from 1.
  std::variant<std::string, At> which;
  /// 0 to find it among comma, tab, semicolon and bar.
  char delimiter = 0;
};

struct ColumnName {
  /// From 1.
  std::size_t number = 0;
  /// Empty if the table has no row of titles.
  std::string title;
};

struct TableColumn {
  struct BadRow {
    std::uint32_t line;
    std::string reason;
  };

  ColumnName name;
  /// Without their quotes. They are views into the lines, or into `unescaped`.
  std::vector<std::string_view> cells;
  /// The index of the line on which each cell's row starts.
  std::vector<std::uint32_t> lines;
  /// Rows with too few or too many cells, or with a quote that is never closed.
  std::vector<BadRow> bad_rows;
  std::deque<std::string> unescaped;
};

/// Skips blank rows, and all up to the row of titles. Throws InputError if there is no such column.
[[nodiscard]] TableColumn read_column(Lines lines, const ColumnChoice& choice,
                                      const std::stop_token& stop);

}  // namespace inferex
