// This folder turns a regex with named groups into a parser: it reads tables and known records by
// their own layout, shows what each group captures, lets the user change a field, and prints the
// result for fail2ban and grok.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "engine/lines/sample.h"
#include "engine/template/template.h"
#include "engine/untidy/table.h"

namespace inferex {

/// The best template for some lines, if there is one.
using TemplateSearch = std::function<std::optional<Template>(Lines)>;

/// A field for each column. It matches every row.
[[nodiscard]] std::optional<Template> table_reading(const TableLayout& table, Lines rows,
                                                    const TemplateSearch& read,
                                                    const std::stop_token& stop);

/// The columns of lines that have no header, if `found` runs some of them together.
[[nodiscard]] std::optional<TableLayout> table_hidden_in(const Template& found, Lines lines);

/// The catalogue's fields, if the lines are records of a known format, or are single values that
/// `found` leaves whole. It matches every line.
[[nodiscard]] std::optional<Template> record_reading(const Template& found, Lines lines,
                                                     const TemplateSearch& read,
                                                     const std::stop_token& stop);

}  // namespace inferex
