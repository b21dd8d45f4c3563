// This folder turns a regex with named groups into a parser: it reads tables, known records and
// other lines by their own layout, shows what each group captures, lets the user change a field,
// and prints the result for fail2ban and grok. Each reading matches every line.
#pragma once

#include <optional>
#include <stop_token>

#include "engine/lines/sample.h"
#include "engine/template/template.h"
#include "engine/untidy/table.h"

namespace inferex {

struct LayoutOptions {
  /// Messages of different kinds get a branch each, and not one field of free text.
  bool keeps_forms = false;
};

/// A field for each column.
[[nodiscard]] std::optional<Template> table_reading(const TableLayout& table, Lines rows,
                                                    const std::stop_token& stop);

/// The columns of lines that are divided as in CSV, and have no header.
[[nodiscard]] std::optional<TableLayout> table_without_header(Lines lines);

/// The catalogue's fields, if the lines are records of a known format or start with one, or are
/// single values that have parts. `found` is the search's reading.
[[nodiscard]] std::optional<Template> record_reading(const Template& found, Lines lines,
                                                     const LayoutOptions& options,
                                                     const std::stop_token& stop);

/// The text that the lines share, and a field for each value between. `are_tails` says that they
/// are what follows the header of a log.
[[nodiscard]] std::optional<Template> layout_reading(Lines lines, bool are_tails,
                                                     const LayoutOptions& options,
                                                     const std::stop_token& stop);

/// A field for each segment and parameter that varies, if the lines are URLs or paths of one route.
[[nodiscard]] std::optional<Template> route_reading(Lines lines, const std::stop_token& stop);

}  // namespace inferex
