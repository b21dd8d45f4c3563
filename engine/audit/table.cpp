#include "engine/audit/table.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>

#include "engine/lines/grouping/bytes.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

/// The delimiter, the width and the titles are judged on this many rows.
constexpr std::size_t judged_rows = 100;
/// A quote that is open for longer was never closed.
constexpr std::size_t max_cell_lines = 200;
constexpr std::size_t max_titles_shown = 12;

/// Where a cell starts and ends, with its quotes.
struct Cell {
  std::size_t first_line;
  std::size_t begin;
  std::size_t last_line;
  std::size_t end;
};

class RowReader {
 public:
  /// Excel may name the delimiter on a first line, as `sep=;`.
  RowReader(Lines lines, char delimiter)
      : lines_(lines),
        delimiter_(delimiter),
        line_(!lines.empty() && lines[0].starts_with("sep=") ? 1 : 0) {}

  /// False at the end of the table.
  bool next() {
    while (line_ < lines_.size() && lines_[line_].find_first_not_of(" \r") == npos) ++line_;
    if (line_ == lines_.size()) return false;
    cells_.clear();
    has_open_quote_ = false;
    for (std::size_t at = 0; at <= lines_[line_].size(); at = cells_.back().end + 1) read_cell(at);
    ++line_;
    return true;
  }

  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool has_open_quote() const { return has_open_quote_; }

  /// `storage` takes the text if it is not in the lines as it stands.
  std::string_view text_of(const Cell& cell, std::deque<std::string>& storage) const {
    std::string_view text = lines_[cell.first_line].substr(cell.begin);
    if (cell.first_line == cell.last_line) {
      text = text.substr(0, cell.end - cell.begin);
    } else {
      std::string& whole = storage.emplace_back(text);
      for (std::size_t line = cell.first_line + 1; line <= cell.last_line; ++line)
        (whole += '\n') += lines_[line].substr(0, line == cell.last_line ? cell.end : npos);
      text = whole;
    }
    const std::size_t open = text.find_first_not_of(' ');
    if (open == npos || text[open] != '"' || open + 1 == text.size() || text.back() != '"')
      return text;
    text = text.substr(open + 1, text.size() - open - 2);
    if (text.find('"') == npos) return text;
    std::string& plain = storage.emplace_back();
    for (std::size_t i = 0; i < text.size(); i += text.substr(i).starts_with("\"\"") ? 2 : 1)
      plain += text[i];
    return plain;
  }

 private:
  static constexpr std::size_t npos = std::string_view::npos;

  void read_cell(std::size_t begin) {
    const std::size_t first_line = line_;
    const auto is_padding = [&](char c) { return c == ' ' && c != delimiter_; };
    std::size_t at = grouping::end_of_run(lines_[line_], begin, is_padding);
    if (lines_[line_].substr(at).starts_with('"')) at = past_quotes(at);
    const std::string_view line = lines_[line_];
    cells_.push_back({first_line, begin, line_, std::min(line.find(delimiter_, at), line.size())});
  }

  /// Moves to the line of the closing quote. A stray quote must not swallow the rows after it, so
  /// on a later line only a quote that ends a cell closes it.
  std::size_t past_quotes(std::size_t open) {
    std::size_t from = open + 1;
    const std::size_t last = std::min(lines_.size(), line_ + max_cell_lines);
    for (std::size_t line = line_; line < last; ++line, from = 0) {
      const std::string_view text = lines_[line];
      std::size_t close = text.find('"', from);
      while (close != npos && text.substr(close).starts_with("\"\""))
        close = text.find('"', close + 2);
      if (close == npos) continue;
      if (line > line_ && close + 1 < text.size() && text[close + 1] != delimiter_) break;
      line_ = line;
      return close + 1;
    }
    has_open_quote_ = true;
    return open;
  }

  Lines lines_;
  char delimiter_;
  std::size_t line_;
  std::vector<Cell> cells_;
  bool has_open_quote_ = false;
};

struct Layout {
  char delimiter = ',';
  std::size_t width = 1;
  /// How many of the first rows have that width.
  std::size_t rows = 0;
};

Layout layout_with(Lines lines, char delimiter) {
  std::map<std::size_t, std::size_t> widths;
  RowReader reader(lines, delimiter);
  for (std::size_t i = 0; i < judged_rows && reader.next(); ++i) ++widths[reader.cells().size()];
  Layout layout{delimiter};
  for (const auto& [width, rows] : widths) {
    if (rows >= layout.rows) layout = {delimiter, width, rows};
  }
  return layout;
}

/// Commas come last, as cells hold them more often than the others do.
Layout layout_of(Lines lines, char delimiter) {
  if (delimiter != 0) return layout_with(lines, delimiter);
  Layout best;
  for (const char each : {'\t', ';', '|', ','}) {
    const Layout layout = layout_with(lines, each);
    if (layout.width > 1 && layout.rows > best.rows) best = layout;
  }
  return best;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(grouping::end_of_run(text, 0, grouping::is_blank));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// The cells of the first row that has the table's width. Comments may come before it.
struct FirstRow {
  std::vector<std::string> cells;
  std::size_t line = 0;
  /// No title starts like a number or holds an address, and none comes again in its column.
  bool holds_titles = true;
};

bool is_sparse_title(const FirstRow& row) {
  return row.holds_titles && row.cells.size() > 2 &&
         std::ranges::count(row.cells, "") * 2 >= std::ssize(row.cells);
}

FirstRow first_row_of(Lines lines, const Layout& layout) {
  FirstRow first;
  std::deque<std::string> storage;
  RowReader reader(lines, layout.delimiter);
  for (std::size_t row = 0; row < judged_rows && reader.next(); ++row) {
    if (reader.cells().size() != layout.width) continue;
    // A spreadsheet pads a title with empty cells.
    if (is_sparse_title(first) &&
        !grouping::has_any(lines[reader.cells()[0].first_line], grouping::is_digit))
      first = {};
    const bool is_first = first.cells.empty();
    for (std::size_t i = 0; i < layout.width; ++i) {
      const std::string_view text = trimmed(reader.text_of(reader.cells()[i], storage));
      if (is_first) {
        first.cells.emplace_back(text);
        first.line = reader.cells()[0].first_line;
        const auto digits = std::ranges::count_if(text, grouping::is_digit);
        if (digits * 2 > std::ssize(text) || grouping::has(text, "@")) first.holds_titles = false;
      } else if (!text.empty() && text == first.cells[i]) {
        first.holds_titles = false;
      }
    }
  }
  return first;
}

bool are_same_but_for_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return grouping::is_upper(c) ? c + 32 : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

[[noreturn]] void reject_column(std::string_view name, const FirstRow& first) {
  std::string message = "there is no column " + excerpt(name) + "; the table has " +
                        counted(first.cells.size(), "column");
  for (std::size_t i = 0; first.holds_titles && i < first.cells.size(); ++i) {
    message += (i == 0 ? ": " : ", ") + (i < max_titles_shown ? excerpt(first.cells[i]) : "…");
    if (i == max_titles_shown) break;
  }
  throw InputError(message);
}

/// A title that is found shows that the first row holds titles.
std::size_t index_named(std::string_view name, FirstRow& first) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  const bool is_number = error == std::errc() && end == name.data() + name.size();
  if (is_number && number >= 1 && number <= first.cells.size()) return number - 1;
  auto title = std::ranges::find(first.cells, name);
  if (title == first.cells.end())
    title =
        std::ranges::find_if(first.cells, [&](auto& t) { return are_same_but_for_case(t, name); });
  if (title == first.cells.end()) reject_column(name, first);
  first.holds_titles = true;
  return static_cast<std::size_t>(title - first.cells.begin());
}

std::size_t index_at(ColumnChoice::At at, Lines lines, const Layout& layout) {
  for (RowReader reader(lines, layout.delimiter); reader.next();) {
    const auto cell = std::ranges::find_if(reader.cells(), [&](const Cell& each) {
      return std::pair(each.last_line, each.end) >= std::pair(at.line, at.byte);
    });
    if (cell != reader.cells().end())
      return std::min<std::size_t>(cell - reader.cells().begin(), layout.width - 1);
  }
  return 0;
}

}  // namespace

TableColumn read_column(Lines lines, const ColumnChoice& choice, const std::stop_token& stop) {
  const Layout layout = layout_of(lines, choice.delimiter);
  FirstRow first = first_row_of(lines, layout);
  if (first.cells.empty()) throw InputError("the table has no rows");
  const auto* name = std::get_if<std::string>(&choice.which);
  const std::size_t index = name != nullptr
                                ? index_named(*name, first)
                                : index_at(std::get<ColumnChoice::At>(choice.which), lines, layout);
  TableColumn column{{index + 1, first.holds_titles ? first.cells[index] : ""}};
  for (RowReader reader(lines, layout.delimiter); reader.next();) {
    throw_if_cancelled(stop);
    const std::vector<Cell>& cells = reader.cells();
    const auto line = static_cast<std::uint32_t>(cells[0].first_line);
    // A heading may stand above the titles, and a spreadsheet saves a blank row with its
    // delimiters.
    const bool is_blank_row =
        lines[line].find_first_not_of(layout.delimiter) == std::string_view::npos;
    if ((first.holds_titles && line <= first.line) || is_blank_row) continue;
    if (reader.has_open_quote()) {
      column.bad_rows.push_back({line, "a quote is never closed"});
    } else if (cells.size() != layout.width) {
      column.bad_rows.push_back(
          {line, counted(cells.size(), "cell") + " instead of " + with_commas(layout.width)});
    } else {
      column.cells.push_back(reader.text_of(cells[index], column.unescaped));
      column.lines.push_back(line);
    }
  }
  return column;
}

}  // namespace inferex
