#include <algorithm>
#include <array>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/fields/reading.h"
#include "engine/lines/evidence.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"
#include "engine/template/words.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// The rows that are read first. Those that the reading misses join them.
constexpr std::size_t first_rows = 200;
constexpr int most_rounds = 4;
constexpr std::size_t values_kept = 12;
/// Engines refuse many more groups, and each column takes a search.
constexpr std::size_t widest_table = 200;

Part text_part(Regex regex) { return {.regex = std::move(regex), .grouping = Captured::none}; }

bool any_holds(const CellTexts& cells, std::string_view piece) {
  return std::ranges::any_of(
      cells, [&](std::string_view cell) { return cell.find(piece) != std::string_view::npos; });
}

bool is_quoted(std::string_view cell) {
  return contents_of(cell).size() < without_blanks(cell).size();
}

/// A few rows say little about the next, and the separators show where a cell ends. So only numbers
/// and known formats are held to their shape. `anything` is all that a cell can hold.
Part value_of(CellTexts values, const Regex& anything, const TemplateSearch& read) {
  const bool may_be_missing = std::erase(values, "") > 0;
  Part field{.regex = anything, .grouping = Captured::whole};
  CharSet seen;
  for (const std::string_view value : values) {
    const std::u32string text = decode_utf8(value);
    seen = seen | CharSet::of(text);
    if (field.values.size() < values_kept) field.values.push_back(text);
  }
  field.format = format_of(field);
  const auto all_match = [&](const Regex& regex) {
    Matcher matcher(regex);
    return !values.empty() && std::ranges::all_of(values, [&](std::string_view value) {
      return matcher.matches(value);
    });
  };
  const std::array numbers{parse_regex(R"(\d+)"), parse_regex(R"(\d+(?:\.\d+)?)"),
                           parse_regex(R"(-?\d+(?:\.\d+)?)")};
  if (const auto* const number = std::ranges::find_if(numbers, all_match);
      number != numbers.end()) {
    field.regex = *number;
  } else if (field.format != nullptr && seen.intersects(chars::digit())) {
    const std::optional<Template> shape = read(values);
    if (shape && shape->parts.size() == 1 && shape->parts[0].format != nullptr &&
        characters_used(anything).includes(characters_used(shape->regex()))) {
      field.regex = shape->regex();
    }
  }
  if (may_be_missing) field.regex = Regex::optional(field.regex);
  return field;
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

void add_marked_cell(Parts& parts, const CellTexts& cells, char mark, const TemplateSearch& read) {
  const Regex quote = Regex::literal(U"\"");
  const auto quoted = std::ranges::count_if(cells, is_quoted);
  const bool is_padded = std::ranges::any_of(cells, trailing_spaces);
  CellTexts values(cells.size());
  std::ranges::transform(cells, values.begin(), contents_of);
  const Regex in_quotes = parse_regex(any_holds(values, "\"") ? R"((?:[^"]|"")+)" : R"([^"]+)");
  add_padding(parts, cells, leading_spaces);
  if (quoted == std::ssize(cells)) {
    parts.insert(parts.end(),
                 {text_part(quote), value_of(values, in_quotes, read), text_part(quote)});
  } else if (quoted > 0) {
    // One group cannot leave out quotes that only some cells have.
    const Regex bare = run_of(~CharSet::of(std::u32string{static_cast<char32_t>(mark), '"'}), 0);
    const Regex either =
        Regex::either({Regex::concat({quote, Regex::optional(in_quotes), quote}), bare});
    parts.push_back({.regex = either, .grouping = Captured::whole});
  } else {
    const Regex word = run_of(~CharSet::of(std::u32string{static_cast<char32_t>(mark), ' '}));
    const Regex words =
        Regex::concat({word, Regex::repeat(Regex::concat({run_of(CharSet::of(' ')), word}), 0,
                                           Regex::unbounded)});
    parts.push_back(value_of(values, is_padded ? words : run_of(~CharSet::of(mark)), read));
  }
  add_padding(parts, cells, trailing_spaces);
}

void add_aligned_cell(Parts& parts, const CellTexts& cells, bool is_last,
                      const TemplateSearch& read) {
  const bool has_words = any_holds(cells, " ");
  const char* anything = !has_words ? R"(\S+)" : is_last ? R"(\S.*)" : R"(\S+(?: \S+)*)";
  parts.push_back(value_of(cells, parse_regex(anything), read));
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

std::optional<Template> reading_of_rows(const TableLayout& table, Lines rows,
                                        const TemplateSearch& read) {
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
    is_aligned ? add_aligned_cell(parts, columns[i], i + 1 == table.width, read)
               : add_marked_cell(parts, columns[i], table.mark, read);
    Part& field =
        *std::ranges::find(parts.begin() + first, parts.end(), Captured::whole, &Part::grouping);
    field.name = camel_case(title);
    // `%CPU` and `Use%` are not `CPU` and `Use`, which may stand beside them.
    if (!field.name.empty() && title.find('%') != std::u32string::npos)
      field.name = compound(field.name, "percent");
    field.named_by = NameSource::key;
  }
  if (is_aligned) add_padding(parts, lines, trailing_spaces);
  return Template{std::move(parts)};
}

}  // namespace

std::optional<Template> table_reading(const TableLayout& table, Lines rows,
                                      const TemplateSearch& read, const std::stop_token& stop) {
  if (table.width > widest_table) return std::nullopt;
  LineCheck check(rows, true, stop);
  std::vector<std::string_view> read_rows = check.core(first_rows);
  TableLayout layout = table;
  for (int round = 0; round < most_rounds; ++round) {
    std::optional<Template> shape = reading_of_rows(layout, read_rows, read);
    // A value further down has overflowed its column.
    if (!shape && !layout.starts.empty()) {
      layout.starts.clear();
      continue;
    }
    if (!shape) break;
    Matcher matcher(shape->regex());
    const LineSample missed = check.misses(shape->regex(), matcher);
    if (missed.empty()) return shape;
    std::ranges::copy(missed.varied(first_rows), std::back_inserter(read_rows));
  }
  return std::nullopt;
}

std::optional<TableLayout> table_hidden_in(const Template& found, Lines lines) {
  const Lines rows = lines.first(std::min(lines.size(), first_rows));
  std::optional<TableLayout> table = table_under(rows.front(), rows.subspan(1));
  if (!table || table->mark == ':') return std::nullopt;
  const auto is_row = [&](std::string_view row) {
    if (table->mark == ' ')
      return row.find("  ") != std::string_view::npos && words_in(row).size() == table->width;
    // Prose has commas too, each with a space after it.
    const CellTexts cells = table->cells_of(row).value_or(CellTexts());
    return table->mark != ',' || std::ranges::none_of(cells, leading_spaces);
  };
  const std::vector<Regex> captures = captures_in(with_named_groups(found));
  const bool joins_cells = std::ranges::any_of(captures, [&](const Regex& capture) {
    return characters_used(capture).includes(chars::lower() | CharSet::of(table->mark));
  });
  table->titles.clear();
  const bool hides_table = joins_cells && captures.size() < table->width && table->width > 2 &&
                           !rows.front().starts_with('{') && std::ranges::all_of(rows, is_row);
  return hides_table ? table : std::nullopt;
}

}  // namespace inferex
