#include "engine/extract/layout.h"

#include <algorithm>
#include <utility>

namespace inferex::extraction {
namespace {

constexpr std::size_t max_heading_lines = 8;
/// One comma in each line makes no table.
constexpr std::size_t least_columns = 3;
/// Titles, rules and totals may cross a gap, in up to one line of this many.
constexpr int lines_a_crossing = 4;

/// For each column, how many lines have a character there.
std::vector<int> ink_of(const Sample& sample, Offset width) {
  std::vector<int> ink(width + 1);
  const View& view = sample.forward;
  for (const Span line : sample.lines) {
    std::size_t column = 0;
    for (Offset at = line.start; at < line.end && column < ink.size();
         at = view.after_character(at))
      ink[column++] += view.is(at, kind::visible) ? 1 : 0;
  }
  return ink;
}

int count_numbers(const View& view, Span line) {
  int count = 0;
  for (Offset at = line.start; at < line.end; ++at)
    count += view.is(at, kind::digit) && !view.is(at - 1, kind::digit) ? 1 : 0;
  return count;
}

Span content_of(const View& view, Span cell) {
  while (cell.size() > 0 && view.is(cell.start, kind::space)) ++cell.start;
  while (cell.size() > 0 && view.is(cell.end - 1, kind::space)) --cell.end;
  return cell;
}

std::vector<Span> split(const View& view, Span line, char delimiter) {
  std::vector<Span> cells;
  bool is_quoted = false;
  for (Offset start = line.start, at = start; at <= line.end; ++at) {
    if (at < line.end && (view.text[at] != delimiter || is_quoted)) {
      is_quoted ^= view.text[at] == '"';
      continue;
    }
    const Span cell = content_of(view, {std::exchange(start, at + 1), at});
    const bool has_quotes =
        cell.size() >= 2 && view.text[cell.start] == '"' && view.text[cell.end - 1] == '"';
    cells.push_back(has_quotes ? Span{cell.start + 1, cell.end - 1} : cell);
  }
  return cells;
}

std::vector<Span> delimited_cells(const Sample& sample, char delimiter) {
  const View& view = sample.forward;
  const Span mark = sample.marks[0];
  const std::vector<Span> marked = split(view, sample.lines[sample.line_of(mark.start)], delimiter);
  const auto column = static_cast<std::size_t>(std::ranges::find(marked, mark) - marked.begin());
  if (marked.size() < least_columns || column == marked.size()) return {};
  std::vector<Span> cells;
  int rows = 0;
  int odd = 0;
  for (const Span line : sample.lines) {
    const std::vector<Span> row = split(view, line, delimiter);
    if (line.size() > 0) ++(row.size() == marked.size() ? rows : odd);
    if (row.size() == marked.size() && row[column].size() > 0) cells.push_back(row[column]);
  }
  return odd * lines_a_crossing <= rows + odd ? cells : std::vector<Span>();
}

std::vector<Span> aligned_cells(const Sample& sample) {
  const View& view = sample.forward;
  const std::optional<Cell> cell = cell_of(sample);
  std::vector<Span> cells;
  if (!cell || !cell->is_aligned) return cells;
  for (const Span line : sample.lines) {
    const auto offset_of = [&](Offset column) {
      Offset at = line.start;
      for (; column > 0 && at < line.end; --column) at = view.after_character(at);
      return at;
    };
    const auto crosses = [&](Offset at) {
      return view.is(at - 1, kind::visible) && view.is(at, kind::visible);
    };
    const Span span{offset_of(cell->start),
                    cell->next == nowhere ? line.end : offset_of(cell->end)};
    const Span content = content_of(view, span);
    if (content.size() > 0 && !crosses(span.start) && !crosses(span.end)) cells.push_back(content);
  }
  return cells;
}

}  // namespace

std::vector<Span> cells_like_marks(const Sample& sample) {
  for (const char delimiter : {'\t', ',', ';', '|', ' '}) {
    std::vector<Span> cells =
        delimiter == ' ' ? aligned_cells(sample) : delimited_cells(sample, delimiter);
    if (std::ranges::includes(cells, sample.marks)) return cells;
  }
  return {};
}

Offset column_of(const View& view, Offset at) {
  Offset column = 0;
  for (Offset i = view.line_start(at); i < at && column <= max_width; i = view.after_character(i))
    ++column;
  return column;
}

std::optional<Cell> cell_of(const Sample& sample) {
  const View& view = sample.forward;
  Offset gap_start = 0;
  Cell text{.start = nowhere, .next = nowhere};
  for (const Span mark : sample.marks) {
    const Offset start = column_of(view, mark.start);
    const Offset end = column_of(view, mark.end);
    if (end > max_width) return std::nullopt;
    const Offset mirrored = view.opposite(mark.start);
    gap_start = std::max(
        gap_start, start - std::min(start, sample.backward.skip(mirrored, kind::space) - mirrored));
    text.start = std::min(text.start, start);
    text.end = std::max(text.end, end);
    const Offset next = view.skip(mark.end, kind::space);
    if (!view.is_edge(next)) text.next = std::min(text.next, end + next - mark.end);
  }
  if (gap_start > text.start || text.next < text.end) return std::nullopt;
  const bool has_next = text.next <= max_width;
  const std::vector<int> ink = ink_of(sample, has_next ? text.next : text.end);
  // From the marks outwards, until the next column's text begins.
  const int slack = std::max(1, std::ranges::max(ink) / lines_a_crossing);
  const auto emptiest = [&](Offset from, Offset to) {
    const bool rightwards = from < to;
    Offset best = from;
    for (Offset column = from; column != to && ink[column] <= ink[best] + slack;) {
      column = rightwards ? column + 1 : column - 1;
      if (ink[column] < ink[best] || (rightwards && ink[column] == ink[best])) best = column;
    }
    return best;
  };
  Cell cell = text;
  if (gap_start < text.start) cell.start = emptiest(text.start - 1, gap_start) + 1;
  if (gap_start == 0 && ink[0] > 0) cell.start = 0;
  if (has_next && text.end < text.next) cell.end = emptiest(text.end, text.next - 1);

  const auto is_gap = [&](Offset column) {
    return ink[column] * lines_a_crossing <= std::ranges::max(ink);
  };
  const Span line = sample.lines[sample.line_of(sample.marks[0].start)];
  const std::string_view row = view.slice({view.skip(line.start, kind::space), line.end});
  cell.is_aligned = row.find("  ") != std::string_view::npos &&
                    (cell.start == 0 || is_gap(cell.start - 1)) && (!has_next || is_gap(cell.end));
  return cell;
}

std::vector<Span> heading_of(const Sample& sample) {
  const View& view = sample.forward;
  const std::size_t marked = sample.line_of(sample.marks[0].start);
  const auto starts_with_digit = [&](Span line) {
    return view.is(view.skip(line.start, kind::space | kind::punctuation), kind::digit);
  };
  const Span row = sample.lines[marked];
  const int numbers = count_numbers(view, row);
  std::vector<Span> heading;
  for (std::size_t i = 0; i < marked && i < max_heading_lines && sample.numbers[i] == i; ++i) {
    const Span line = sample.lines[i];
    if (view.skip(line.start, kind::space) == line.end) continue;
    const int own = count_numbers(view, line);
    const bool is_unlike =
        (own == 0 && numbers > 0) || (starts_with_digit(row) && !starts_with_digit(line));
    if (!is_unlike) break;
    heading.push_back(line);
  }
  return heading;
}

}  // namespace inferex::extraction
