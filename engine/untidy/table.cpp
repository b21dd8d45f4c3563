#include "engine/untidy/table.h"

#include <algorithm>
#include <utility>

#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t";
/// One row in this many may be a stray line, or a footer.
constexpr std::size_t rows_per_misfit = 10;

CellTexts divided(std::string_view line, char mark) {
  CellTexts cells;
  bool in_quotes = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == mark && !in_quotes) {
      cells.push_back(line.substr(start, i - start));
      start = i + 1;
    } else if (line[i] == '"' && line[line.find_first_not_of(' ', start)] == '"') {
      in_quotes = !in_quotes;
    }
  }
  cells.push_back(line.substr(start));
  return cells;
}

/// Nothing if a word lies across the start of a column.
std::optional<CellTexts> cut_at(std::string_view line, const std::vector<std::size_t>& starts) {
  CellTexts cells;
  std::size_t place = 0;
  for (const std::size_t start : starts) {
    std::string_view rest = line;
    for (; place < start && !rest.empty(); ++place) take_character(rest);
    const std::string_view cell = line.substr(0, line.size() - rest.size());
    if (!rest.empty() && !rest.starts_with(' ') && !cell.ends_with(' ')) return std::nullopt;
    cells.push_back(without_blanks(cell));
    line = rest;
  }
  cells.push_back(without_blanks(line));
  return cells;
}

std::vector<bool> filled_places(Lines lines) {
  std::vector<bool> filled;
  for (std::string_view line : lines) {
    for (std::size_t place = 0; !line.empty(); ++place) {
      if (filled.size() == place) filled.push_back(false);
      if (take_character(line) != ' ') filled[place] = true;
    }
  }
  return filled;
}

/// A column is a stretch between places that are blank in every line, with a title over it. A
/// title with nothing under it, one space after another, is the second word of that one.
std::vector<std::size_t> column_starts(std::string_view header, Lines rows) {
  std::vector<bool> titled = filled_places({&header, 1});
  std::vector<bool> filled = filled_places(rows);
  const std::size_t size = std::max(titled.size(), filled.size());
  titled.resize(size);
  filled.resize(size);
  std::vector<std::size_t> starts;
  for (std::size_t start = 0, end = 0; start < size; start = end + 1) {
    bool has_title = false;
    bool has_values = false;
    for (end = start; end < size && (titled[end] || filled[end]); ++end) {
      has_title = has_title || titled[end];
      has_values = has_values || filled[end];
    }
    const bool goes_on = !has_values && start > 1 && titled[start - 2];
    if (has_title && !goes_on) starts.push_back(start);
  }
  if (!starts.empty()) starts.erase(starts.begin());
  return starts;
}

bool fits(const TableLayout& table, Lines rows) {
  const auto misfits = static_cast<std::size_t>(
      std::ranges::count_if(rows, [&](std::string_view row) { return !table.cells_of(row); }));
  return table.width > 1 && misfits * rows_per_misfit <= rows.size();
}

std::optional<TableLayout> aligned_table(std::string_view header, Lines rows) {
  const std::size_t words = words_in(header).size();
  const TableLayout by_words{.mark = ' ', .width = words};
  const auto has_as_many = [&](std::string_view row) { return words_in(row).size() == words; };
  if (header.find("  ") == nowhere &&
      std::ranges::none_of(rows, [](std::string_view row) { return row.find("  ") != nowhere; })) {
    // With no alignment to go by, only a stray row may differ.
    const auto others =
        rows.size() - static_cast<std::size_t>(std::ranges::count_if(rows, has_as_many));
    return words > 1 && others * rows_per_misfit <= rows.size() ? std::optional(by_words)
                                                                : std::nullopt;
  }
  TableLayout by_places{.mark = ' ', .starts = column_starts(header, rows)};
  by_places.width = by_places.starts.size() + 1;
  // A value that overflows its column closes a gap, and joins two titles that stand well apart.
  const CellTexts titles = cut_at(header, by_places.starts).value_or(CellTexts());
  const bool joins_titles = std::ranges::any_of(
      titles, [](std::string_view title) { return title.find("  ") != nowhere; });
  // With a word for each title, only cells that hold words one space apart speak for the places.
  const auto has_gap_in_cell = [&](std::string_view row) {
    return std::ranges::any_of(by_places.cells_of(row).value_or(CellTexts()),
                               [](std::string_view cell) { return cell.find("  ") != nowhere; });
  };
  // Where one space parts some columns, it does not join the words of a title.
  const bool is_tight = std::ranges::adjacent_find(titles, [](auto left, auto right) {
                          return right.begin() - left.end() == 1;
                        }) != titles.end();
  const auto has_word_for_each = [&](std::string_view row) {
    const CellTexts cells = by_places.cells_of(row).value_or(CellTexts());
    for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
      if (words_in(cells[i]).size() != words_in(titles.at(i)).size()) return false;
    }
    return !cells.empty() && words_in(titles.back()).size() == 1;
  };
  const bool words_suffice =
      (is_tight && by_places.width < words && std::ranges::all_of(rows, has_word_for_each)) ||
      (std::ranges::all_of(rows, has_as_many) &&
       (by_places.width == words || std::ranges::any_of(rows, has_gap_in_cell)));
  if (!joins_titles && !words_suffice && fits(by_places, rows)) return by_places;
  return fits(by_words, rows) ? std::optional(by_words) : std::nullopt;
}

}  // namespace

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view contents_of(std::string_view cell) {
  cell = without_blanks(cell);
  const bool is_quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
  return is_quoted ? cell.substr(1, cell.size() - 2) : cell;
}

CellTexts words_in(std::string_view line) {
  CellTexts words;
  while (!(line = without_blanks(line)).empty()) {
    words.push_back(line.substr(0, line.find_first_of(blanks)));
    line.remove_prefix(words.back().size());
  }
  return words;
}

std::optional<CellTexts> TableLayout::cells_of(std::string_view line) const {
  if (!starts.empty()) return cut_at(line, starts);
  CellTexts cells = mark == ' ' ? words_in(line) : divided(line, mark);
  if (mark == ' ' && cells.size() > width) {
    cells.resize(width);
    cells.back() =
        without_blanks(line.substr(static_cast<std::size_t>(cells.back().data() - line.data())));
  }
  return cells.size() == width ? std::optional(std::move(cells)) : std::nullopt;
}

std::optional<TableLayout> table_under(std::string_view first, Lines rows) {
  if (rows.empty()) return std::nullopt;
  std::optional<TableLayout> table;
  for (const char mark : {'\t', '|', ';', ',', ':'}) {
    const TableLayout marked{.mark = mark, .width = divided(first, mark).size()};
    // A colon is more often part of a value, so it is the last resort.
    const bool is_better = !table || (marked.width > table->width && mark != ':');
    if (is_better && (mark != ':' || first.find(' ') == nowhere) && fits(marked, rows))
      table = marked;
  }
  if (!table) table = aligned_table(first, rows);
  if (!table) return std::nullopt;
  for (const std::string_view cell : table->cells_of(first).value_or(CellTexts())) {
    table->titles.emplace_back(contents_of(cell));
  }
  return table->titles.empty() ? std::nullopt : table;
}

}  // namespace inferex
