// Lists the formats in a file or in one column of a table, and the odd lines that have none.
// engine/lines/grouping sorts the lines into kinds. A kind with enough lines is a format, and gets
// a regex that is checked against each of them. docs/audit.md gives the method.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/audit/table.h"
#include "engine/dialects/print.h"
#include "engine/lines/sample.h"

namespace inferex {

struct AuditRequest {
  /// UTF-8, taken exactly as given. The caller keeps the text alive.
  Lines lines;
  /// The number to report for each line. If empty, that is its index.
  std::span<const std::uint32_t> numbers;
  /// If set, the lines are a table, and only the cells of this column are read.
  std::optional<ColumnChoice> column;
  /// How many formats to list, or 0 for all.
  std::size_t top = 0;
  PrintOptions print;
  std::stop_token stop;
};

struct LineFormat {
  /// Matches each of its lines, or cells, in full.
  Pattern pattern;
  std::vector<std::uint32_t> lines;
  /// The first of them.
  std::string example;
  /// "an email address", if the catalogue knows it.
  std::string name;
};

struct OddEntry {
  std::uint32_t line = 0;
  /// The line, or its cell.
  std::string text;
  /// Empty if it is only unlike the others.
  std::string reason;
};

struct Audit {
  /// Largest first.
  std::vector<LineFormat> formats;
  /// With those past `top`.
  std::size_t format_count = 0;
  /// In order.
  std::vector<OddEntry> odd;
  /// The lines, or cells, that were read.
  std::size_t total = 0;
  /// The header of a table and the like, in words. Empty if every line was read.
  std::string skipped;
  std::optional<ColumnName> column;
  /// Whether what was read is itself a table.
  bool has_columns = false;
};

/// Throws InputError, LimitError or Cancelled.
[[nodiscard]] Audit audit(const AuditRequest& request);

}  // namespace inferex
