#include <algorithm>
#include <utility>

#include "engine/fields/quotes.h"
#include "engine/fields/reading.h"
#include "engine/fields/value.h"
#include "engine/regex/parse.h"
#include "engine/template/names.h"
#include "engine/template/tokens.h"
#include "engine/template/words.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// The rows that are read first. Those that the reading misses join them.
constexpr std::size_t first_rows = 200;
/// Engines refuse many more groups, and each column takes a search.
constexpr std::size_t widest_table = 200;

bool any_holds(const CellTexts& cells, std::string_view piece) {
  return std::ranges::any_of(
      cells, [&](std::string_view cell) { return cell.find(piece) != std::string_view::npos; });
}

bool is_quoted(std::string_view cell) {
  return contents_of(cell).size() < without_blanks(cell).size();
}

Part value_of(const CellTexts& cells, const Regex& anything) {
  std::vector<std::u32string> values(cells.size());
  std::ranges::transform(cells, values.begin(), [](auto cell) { return decode_utf8(cell); });
  return value_part(std::move(values), anything);
}

/// The padding on one side of a column's cells.
template <class Width>
void add_padding(Parts& parts, const CellTexts& cells, const Width& width_of) {
  const auto is = [&](std::size_t width) {
    return std::ranges::all_of(cells,
                               [&](std::string_view cell) { return width_of(cell) == width; });
  };
  if (!is(0)) parts.push_back(text_part(run_of(CharSet::of(' '), 0)));
}

std::size_t leading_spaces(std::string_view text) {
  return std::min(text.find_first_not_of(' '), text.size());
}
std::size_t trailing_spaces(std::string_view text) {
  return leading_spaces(text) == text.size() ? 0 : text.size() - 1 - text.find_last_not_of(' ');
}

void add_marked_cell(Parts& parts, const CellTexts& cells, char mark) {
  const Regex quote = Regex::literal(U"\"");
  const auto quoted = std::ranges::count_if(cells, is_quoted);
  const bool is_padded = std::ranges::any_of(cells, trailing_spaces);
  CellTexts values(cells.size());
  std::ranges::transform(cells, values.begin(), contents_of);
  const Regex in_quotes = parse_regex(any_holds(values, "\"") ? R"((?:[^"]|"")*)" : R"([^"]*)");
  add_padding(parts, cells, leading_spaces);
  if (quoted == std::ssize(cells)) {
    parts.insert(parts.end(), {text_part(quote), value_of(values, in_quotes), text_part(quote)});
  } else if (quoted > 0) {
    const Regex bare = run_of(~CharSet::of(std::u32string{static_cast<char32_t>(mark), '"'}), 0);
    parts.push_back(value_of(values, in_quotes));
    parts.back().regex = quoted_or_bare(in_quotes, bare);
  } else {
    const Regex word = run_of(~CharSet::of(std::u32string{static_cast<char32_t>(mark), ' '}));
    const Regex words =
        Regex::concat({word, Regex::repeat(Regex::concat({run_of(CharSet::of(' ')), word}), 0,
                                           Regex::unbounded)});
    parts.push_back(value_of(values, is_padded ? words : run_of(~CharSet::of(mark), 0)));
  }
  add_padding(parts, cells, trailing_spaces);
}

void add_aligned_cell(Parts& parts, const CellTexts& cells, bool is_last) {
  const bool has_words = any_holds(cells, " ");
  const char* anything = !has_words ? R"(\S+)" : is_last ? R"(\S.*)" : R"(\S+(?: \S+)*)";
  parts.push_back(value_of(cells, parse_regex(anything)));
}

/// Words in a cell are one space apart, so two spaces end it where the rows allow.
Regex gap_before(std::size_t column, const std::vector<CellTexts>& columns) {
  const CellTexts& left = columns[column - 1];
  const CellTexts& right = columns[column];
  bool is_wide = any_holds(left, " ") || any_holds(right, " ") || std::ranges::count(right, "") > 0;
  bool may_end = false;
  for (std::size_t row = 0; row < left.size(); ++row) {
    may_end =
        may_end || std::ranges::all_of(std::span(columns).subspan(column),
                                       [&](const CellTexts& cells) { return cells[row].empty(); });
    if (!left[row].empty() && !right[row].empty() && right[row].data() - left[row].end() < 2)
      is_wide = false;
  }
  return run_of(CharSet::of(' '), may_end ? 0 : is_wide ? 2 : 1);
}

std::optional<Template> reading_of_rows(const TableLayout& table, Lines rows) {
  std::vector<CellTexts> columns(table.width);
  for (const std::string_view row : rows) {
    const std::optional<CellTexts> cells = table.cells_of(row);
    if (!cells) return std::nullopt;
    for (std::size_t i = 0; i < table.width; ++i) columns[i].push_back((*cells)[i]);
  }
  const bool is_aligned = table.mark == ' ';
  const CellTexts lines(rows.begin(), rows.end());
  Parts parts;
  if (is_aligned) add_padding(parts, lines, leading_spaces);
  for (std::size_t i = 0; i < table.width; ++i) {
    const std::u32string title = table.titles.empty() ? U"" : decode_utf8(table.titles[i]);
    if (i > 0)
      parts.push_back(
          text_part(is_aligned ? gap_before(i, columns) : Regex::set(CharSet::of(table.mark))));
    // The border of a table makes an empty column at each side.
    if (title.empty() && std::ranges::count(columns[i], "") == std::ssize(rows)) continue;
    const auto first = std::ssize(parts);
    is_aligned ? add_aligned_cell(parts, columns[i], i + 1 == table.width)
               : add_marked_cell(parts, columns[i], table.mark);
    Part& field =
        *std::ranges::find(parts.begin() + first, parts.end(), Captured::whole, &Part::grouping);
    field.name = camel_case(title);
    if (field.name.empty() && title.size() == 4) field.name = camel_case(U"year " + title);
    // `%CPU` and `Use%` are not `CPU` and `Use`, which may stand beside them.
    if (!field.name.empty() && title.find('%') != std::u32string::npos)
      field.name = compound(field.name, "percent");
    field.named_by = NameSource::key;
  }
  if (is_aligned) add_padding(parts, lines, trailing_spaces);
  name_columns(parts);
  return Template{std::move(parts)};
}

}  // namespace

std::optional<Template> table_reading(const TableLayout& table, Lines rows,
                                      const std::stop_token& stop) {
  if (table.width > widest_table) return std::nullopt;
  const auto reading_of = [&](Lines some) {
    std::optional<Template> shape = reading_of_rows(table, some);
    if (shape || table.starts.empty()) return shape;
    // A value further down has overflowed its column.
    return reading_of_rows({.mark = ' ', .width = table.width, .titles = table.titles}, some);
  };
  return reading_of_all(rows, first_rows, reading_of, stop);
}

std::optional<TableLayout> table_without_header(Lines lines) {
  const Lines rows = lines.first(std::min(lines.size(), first_rows));
  std::optional<TableLayout> table = table_under(rows.front(), rows);
  if (!table || table->mark == ':' || table->mark == ' ') return std::nullopt;
  // Prose has commas too, each with a space after it, and so have JSON, calls and lists of keys.
  const auto is_cell = [&](std::string_view cell) {
    const bool is_member = cell.find_first_of("={[(") < cell.find_first_of(" ?/") ||
                           cell.find("\":") != std::string_view::npos;
    return is_quoted(cell) || (!cell.starts_with(' ') && !is_member);
  };
  const auto is_row = [&](std::string_view row) {
    return std::ranges::all_of(table->cells_of(row).value_or(CellTexts()), is_cell);
  };
  const bool is_table =
      (table->width > 2 || (table->mark != ',' && std::ranges::count(table->titles, "") == 0)) &&
      std::ranges::all_of(rows, is_row);
  table->titles.clear();
  return is_table ? table : std::nullopt;
}

}  // namespace inferex
