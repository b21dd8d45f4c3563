#include "engine/lines/grouping/header.h"

#include <array>
#include <map>
#include <set>
#include <utility>

#include "engine/lines/grouping/words.h"

namespace inferex::grouping {
namespace {

using Kind = Header::Kind;
using Texts = std::vector<std::string_view>;

constexpr std::size_t max_headers = 6;
constexpr std::size_t max_spaced_columns = 24;
/// Columns of plain words that a header may span, such as a host and a user.
constexpr std::size_t max_gap = 3;
/// A program's name may hold spaces: `Google Chrome Helper[12]:`.
constexpr std::size_t max_tag_words = 3;
/// With fewer lines, a word and a colon after the level may be how all their messages start.
constexpr std::size_t enough_lines = 8;

/// Nine in ten, or all but one of five or more.
bool is_nearly_all(std::size_t count, std::size_t total) {
  return count * 10 >= total * 9 || (count + 1 == total && total >= 5);
}

/// Takes the text up to the next space that no bracket or quote holds.
std::string_view take_spaced(std::string_view& rest) {
  rest.remove_prefix(end_of_run(rest, 0, is_blank));
  std::size_t end = 0;
  if (rest.starts_with('"')) {
    end = rest.find('"', 1);
  } else if (!rest.empty() && is_among(rest[0], "[(")) {
    const char close = rest[0] == '[' ? ']' : ')';
    for (int depth = 0; end < rest.size(); ++end) {
      depth += static_cast<int>(rest[end] == rest[0]) - static_cast<int>(rest[end] == close);
      if (depth == 0 && (end + 1 == rest.size() || rest[end + 1] != rest[0])) break;
    }
  }
  end = end_of_run(rest, end < rest.size() ? end : 0, [](char c) { return !is_blank(c); });
  const std::string_view cell = rest.substr(0, end);
  rest.remove_prefix(end);
  return cell;
}

/// Where the cell that starts at `from` ends.
std::size_t end_of_cell(std::string_view line, std::size_t from, char delimiter) {
  while (from < line.size() && line[from] == '"') {
    const std::size_t close = line.find('"', from + 1);
    if (close == std::string_view::npos) break;
    from = close + 1;
  }
  return std::min(line.find(delimiter, from), line.size());
}

Texts cells_of(std::string_view line, char delimiter) {
  Texts cells;
  for (std::size_t at = 0; at <= line.size(); at += cells.back().size() + 1)
    cells.push_back(line.substr(at, end_of_cell(line, at, delimiter) - at));
  return cells;
}

std::string_view without_marks(std::string_view cell) {
  cell.remove_prefix(end_of_run(cell, 0, [](char c) { return !is_alnum(c); }));
  while (!cell.empty() && !is_alnum(cell.back())) cell.remove_suffix(1);
  return cell;
}

Kind kind_of(std::string_view cell) {
  // Seconds or milliseconds since 1970.
  const auto is_epoch = [](std::string_view text) {
    const std::size_t digits = end_of_run(text, 0, is_digit);
    return text[0] == '1' && (digits == 10 || digits == 13);
  };
  if (cell.empty()) return Kind::text;
  const std::string_view core = without_marks(cell);
  if (core.empty()) return is_among(cell[0], "[(") ? Kind::bracketed : Kind::dash;
  const Meaning meaning = meaning_of(core);
  if (meaning == Meaning::level) return Kind::level;
  if (is_among(cell[0], "[(")) return Kind::bracketed;
  if (cell[0] == '"') return Kind::quoted;
  if (is_stamp(core) || meaning == Meaning::calendar || is_epoch(core)) return Kind::time;
  if (cell.back() == ':') return Kind::tag;
  if (has(cell, "=")) return Kind::text;
  if (has_any(core, is_digit) || has(core, ".")) return Kind::value;
  return has_any(core, is_lower) || has_any(core, is_past_ascii) ? Kind::text : Kind::capitals;
}

/// The marks of a number, date or time, without its sign, fraction or zone, which come and go.
Key shape_of(std::string_view cell) {
  cell = without_marks(cell);
  Key shape = 1;
  bool is_time = false;
  for (std::size_t at = 0; at < cell.size();) {
    const char c = cell[at];
    is_time |= c == ':';
    if (is_time && !is_digit(c) && c != ':') break;
    if (c == '.' && end_of_run(cell, 0, is_digit) == at && !is_stamp(cell) &&
        is_all(cell.substr(at + 1), is_digit)) {
      break;
    }
    shape = mix(shape, static_cast<unsigned char>(byte_kind(c)));
    at = is_alnum(c) ? end_of_run(cell, at, is_digit(c) ? is_digit : is_letter) : at + 1;
  }
  return shape;
}

/// The commonest key, and how often it comes.
template <class Item, class KeyOf>
auto commonest(const std::vector<Item>& items, KeyOf key_of) {
  std::map<decltype(key_of(items[0])), std::size_t> counts;
  for (const Item& item : items) ++counts[key_of(item)];
  return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

/// Whether a cell of that kind may stand in the column.
bool fits(Kind column, Kind cell) {
  if (column == Kind::level) return cell == Kind::level || cell == Kind::capitals;
  if (column == Kind::capitals) return cell == Kind::capitals || cell == Kind::level;
  if (column == Kind::value) return cell == Kind::value || cell == Kind::time || cell == Kind::dash;
  if (column == Kind::tag) return cell == Kind::tag || cell == Kind::level;
  return column == cell;
}

/// Takes the next cell for the column, and says whether it fits.
bool take_for(Kind column, std::string_view& rest, std::string_view& cell) {
  cell = take_spaced(rest);
  if (column != Kind::tag && column != Kind::dash)
    return !cell.empty() && fits(column, kind_of(cell));
  std::string_view after = rest;
  std::string_view last = cell;
  const auto is_end = [&] {
    return column == Kind::tag ? last.ends_with(':') : kind_of(last) == Kind::dash;
  };
  for (std::size_t words = 1; words < max_tag_words && !is_end(); ++words)
    last = take_spaced(after);
  // Only a process number, or a dash, shows that several words are one name.
  const bool is_one_name =
      last == cell || last == "-" || last.ends_with("]:") || last.ends_with("):");
  if (!is_end() || !is_one_name) return false;
  cell = {cell.begin(), after.begin()};
  rest = after;
  return true;
}

/// The kind that nearly all the next cells have, if any. Takes those cells.
Header::Column take_column(Texts& rests) {
  std::array<std::size_t, static_cast<std::size_t>(Kind::dash) + 1> counts{};
  for (std::string_view rest : rests)
    ++counts.at(static_cast<std::size_t>(kind_of(take_spaced(rest))));
  Texts cells(rests.size());
  Header::Column column;
  // The most telling kind first. One that reaches over several cells needs only a fair share.
  for (std::size_t kind = counts.size() - 1; kind > 0 && column.kind == Kind::text; --kind) {
    if (counts.at(kind) * 4 < rests.size()) continue;
    Texts after = rests;
    std::size_t fitting = 0;
    for (std::size_t i = 0; i < rests.size(); ++i)
      fitting += take_for(static_cast<Kind>(kind), after[i], cells[i]) ? 1 : 0;
    if (!is_nearly_all(fitting, cells.size())) continue;
    column.kind = static_cast<Kind>(kind);
    rests = std::move(after);
  }
  if (column.kind == Kind::text) std::ranges::for_each(rests, take_spaced);
  if (column.kind != Kind::time) return column;
  const auto [shape, count] = commonest(cells, shape_of);
  if (is_nearly_all(count, cells.size())) column.shape = shape;
  return column;
}

/// How far a header has come, and so what may still belong to it.
struct Progress {
  std::size_t columns = 0;
  std::size_t gap = 0;
  bool has_anchor = false;
  bool has_level = false;
  bool has_tag = false;

  /// Whether the header reaches at least to the next column, of that kind.
  [[nodiscard]] bool ends_with(Kind kind, std::size_t lines) const {
    // The request of an access log follows an address, two names and a time.
    constexpr std::size_t columns_before_quote = 3;
    if (gap > (has_tag ? 0 : has_level ? std::size_t{lines >= enough_lines} : max_gap))
      return false;
    switch (kind) {
      case Kind::text:
      case Kind::value:
        return false;
      case Kind::capitals:
        return has_anchor && gap == 0 && !has_tag;
      case Kind::quoted:
        return has_anchor && columns >= columns_before_quote && !has_level && !has_tag;
      case Kind::tag:
        // At the very start, it is more likely a key: `Host: example.org`.
        return !has_tag && (has_anchor || (columns > 0 && gap == 0));
      case Kind::dash:
        return has_anchor && !has_tag;
      default:
        // With no time or level before them, words are the start of a sentence.
        return has_anchor || gap < max_gap;
    }
  }
};

}  // namespace

std::optional<Header> Header::learn_spaced(Lines lines) {
  Header header;
  Texts rests(lines.begin(), lines.end());
  Progress progress;
  std::size_t kept = 0;
  for (; progress.columns < max_spaced_columns && progress.gap <= max_gap; ++progress.columns) {
    const Kind kind = header.columns_.emplace_back(take_column(rests)).kind;
    if (!progress.ends_with(kind, lines.size())) {
      const bool is_word = kind == Kind::text || kind == Kind::quoted || kind == Kind::tag;
      progress.gap += is_word ? 1 : 0;
      continue;
    }
    kept = header.columns_.size();
    progress.gap = 0;
    progress.has_anchor = true;
    progress.has_level |= kind == Kind::level;
    progress.has_tag |= kind == Kind::tag;
  }
  header.columns_.resize(kept);
  return kept > 0 ? std::optional(header) : std::nullopt;
}

std::optional<Header> Header::learn_table(Lines lines) {
  constexpr std::size_t fewest_cells = 3;
  constexpr std::ptrdiff_t spaces_of_message = 2;
  if (lines.size() < 2 || lines[lines.size() / 2].starts_with('{')) return std::nullopt;
  for (const char delimiter : {'\t', '|', ';', ','}) {
    std::vector<Texts> rows;
    for (const std::string_view line : lines) rows.push_back(cells_of(line, delimiter));
    const std::size_t width = commonest(rows, [](const Texts& row) { return row.size(); }).first;
    // Sentences have commas and semicolons too, but with a space after them.
    const bool is_punctuation = delimiter == ',' || delimiter == ';';
    std::erase_if(rows, [&](const Texts& row) {
      if (row.size() < width || width < fewest_cells) return true;
      return is_punctuation && (row.size() > width || row[1].starts_with(' ') ||
                                std::ranges::count(row[0], ' ') > spaces_of_message);
    });
    if (!is_nearly_all(rows.size(), lines.size()) || rows.size() < 2) continue;

    Header header;
    header.delimiter_ = delimiter;
    const auto is_message = [&](const Texts& row) {
      return std::ranges::count(row[width - 1], ' ') >= spaces_of_message;
    };
    const auto messages = static_cast<std::size_t>(std::ranges::count_if(rows, is_message));
    header.has_message_ = !is_punctuation && messages * 4 > rows.size();
    header.columns_.resize(header.has_message_ ? width - 1 : width);
    for (std::size_t i = 0; i < header.columns_.size(); ++i) {
      const auto [shape, count] = commonest(rows, [i](const Texts& row) {
        return has_any(row[i], is_digit) && is_digit(without_marks(row[i])[0]) ? shape_of(row[i])
                                                                               : 0;
      });
      if (shape != 0 &&
          (is_nearly_all(count, rows.size()) || (count > 1 && count + 1 == rows.size())))
        header.columns_[i] = {Kind::value, shape};
    }
    return header;
  }
  return std::nullopt;
}

std::vector<Header> Header::learn(Lines lines) {
  if (std::optional<Header> table = learn_table(lines)) return {std::move(*table)};
  const auto start_of = [](std::string_view line) {
    const std::string_view cell = take_spaced(line);
    const Kind kind = kind_of(cell);
    return std::pair(kind, kind == Kind::time ? shape_of(cell) : 0);
  };
  std::vector<Header> headers;
  Texts left(lines.begin(), lines.end());
  Texts cells;
  // What a header leaves over may be damaged lines, which must not get one of their own.
  const auto are_enough = [&](std::size_t count) {
    return (count > 1 || count == lines.size()) && count > 0 && count * 20 >= lines.size();
  };
  for (std::size_t tries = 0; tries < max_headers && are_enough(left.size()); ++tries) {
    std::optional<Header> header = learn_spaced(left);
    const auto [start, count] = commonest(left, start_of);
    const auto starts_so = [&, start = start](auto line) { return start_of(line) == start; };
    if (!header && count < left.size() && are_enough(count)) {
      Texts alike;
      std::ranges::copy_if(left, std::back_inserter(alike), starts_so);
      header = learn_spaced(alike);
    }
    if (!header) {
      std::erase_if(left, starts_so);
      continue;
    }
    if (std::erase_if(left, [&](auto line) { return header->cut(line, cells).has_value(); }) == 0)
      break;
    headers.push_back(std::move(*header));
  }
  return headers;
}

std::optional<std::string_view> Header::cut_table(std::string_view line, Texts& cells) const {
  std::size_t at = 0;
  for (const Column& column : columns_) {
    if (at > line.size()) return std::nullopt;
    cells.push_back(line.substr(at, end_of_cell(line, at, delimiter_) - at));
    if (column.shape != 0 && shape_of(cells.back()) != column.shape) return std::nullopt;
    at += cells.back().size() + 1;
  }
  if (has_message_ == (at > line.size())) return std::nullopt;
  return line.substr(at - 1);
}

std::optional<std::string_view> Header::cut(std::string_view line, Texts& cells) const {
  cells.clear();
  if (delimiter_ != 0) return cut_table(line, cells);
  std::string_view message = line;
  std::size_t kept = 0;
  bool has_anchor = false;
  for (const Column& column : columns_) {
    const bool is_fit = take_for(column.kind, line, cells.emplace_back());
    if (column.shape != 0 && shape_of(cells.back()) != column.shape) return std::nullopt;
    if (column.kind == Kind::text || column.kind == Kind::value) continue;
    if (!is_fit && !has_anchor && column.kind >= Kind::time && column.kind != Kind::dash)
      return std::nullopt;
    if (!is_fit) continue;
    has_anchor |= column.kind >= Kind::time && column.kind != Kind::dash;
    kept = cells.size();
    message = line;
  }
  cells.resize(kept);
  return kept > 0 ? std::optional(message) : std::nullopt;
}

}  // namespace inferex::grouping
