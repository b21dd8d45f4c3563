#include "engine/lines/grouping/sketch.h"

#include <map>
#include <span>
#include <utility>

#include "engine/lines/grouping/words.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/text/utf8.h"

namespace inferex::grouping {
namespace {

using Row = std::span<const Token>;
using Rows = std::vector<Row>;
using Cells = std::vector<std::string_view>;

/// Nobody reads further in a regex, so the rest of a longer line is free text.
constexpr std::size_t max_tokens = 160;
/// More branches, or longer ones, read worse than free text.
constexpr std::size_t max_branches = 3;
constexpr std::size_t max_branch_tokens = 12;

Regex exactly(std::string_view text) { return Regex::literal(decode_utf8(text)); }

std::string_view text_of(Row row) {
  if (row.empty()) return {};
  return {row.front().text.begin(), row.back().text.end()};
}

/// Whether one piece of a regex can stand for both.
bool are_alike(const Token& a, const Token& b) {
  if (!a.is_filler() || !b.is_filler()) return a.is_filler() == b.is_filler();
  return a.kind == b.kind && (a.kind == Token::Kind::space || a.text[0] == b.text[0]);
}

bool are_alike(Row a, Row b) {
  return std::ranges::equal(a, b, [](auto& x, auto& y) { return are_alike(x, y); });
}

/// Any text, but for the mark that ends it if none holds that.
Regex free_text(Lines texts, char end_mark = 0) {
  const auto none_has = [&](auto test) {
    return std::ranges::none_of(texts, [&](std::string_view text) { return has_any(text, test); });
  };
  const std::uint32_t least = std::ranges::any_of(texts, &std::string_view::empty) ? 0 : 1;
  if (is_among(end_mark, "\"')]>},;|\t") && none_has([&](char c) { return c == end_mark; }))
    return run_of(~CharSet::of(static_cast<char32_t>(end_mark)), least);
  if (none_has([](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }))
    return run_of(class_of_names(texts), least);
  return run_of(none_has([](char c) { return c == '\n'; }) ? chars::dot() : ~CharSet(), least);
}

class Sketcher {
 public:
  explicit Sketcher(bool is_code) : is_code_(is_code) {}

  Regex of_texts(Lines texts, char end_mark = 0) {
    std::vector<std::vector<Token>> tokens(texts.size());
    Rows rows;
    Cells tails;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      tokenize(texts[i], tokens[i]);
      rows.push_back(Row(tokens[i]).first(std::min(tokens[i].size(), max_tokens)));
      tails.push_back(texts[i].substr(text_of(rows[i]).size()));
    }
    if (std::ranges::all_of(tails, &std::string_view::empty)) return of_rows(rows, end_mark);
    const Regex start = take_alike_start(rows, false);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const std::size_t left = text_of(rows[i]).size() + tails[i].size();
      tails[i] = texts[i].substr(texts[i].size() - left);
    }
    return Regex::concat({start, free_text(tails, end_mark)});
  }

 private:
  template <class Pick>
  [[nodiscard]] Regex of_tokens(const Rows& rows, Pick pick) const {
    Cells texts;
    for (const Row row : rows) texts.push_back(pick(row).text);
    if (!pick(rows[0]).is_filler()) return sketch_names(texts, is_code_);
    const bool are_same = std::ranges::count(texts, texts[0]) == std::ssize(texts);
    // Padding, and a rule of marks, are seldom as long on every line.
    const std::size_t longest_exact = is_blank(texts[0][0]) ? 1 : 3;
    if (are_same && texts[0].size() <= longest_exact) return exactly(texts[0]);
    const bool has_tab = std::ranges::any_of(texts, [](auto text) { return has(text, "\t"); });
    return run_of(has_tab ? chars::space() : CharSet::of(static_cast<char32_t>(texts[0][0])));
  }

  template <class Pick>
  static bool agree(const Rows& rows, Pick pick, bool only_same) {
    return std::ranges::all_of(rows, [&](Row row) {
      if (row.empty() || rows[0].empty() || !are_alike(pick(row), pick(rows[0]))) return false;
      return !only_same || pick(row).is_filler() || pick(row).text == pick(rows[0]).text;
    });
  }

  Regex take_alike_start(Rows& rows, bool only_same) const {
    const auto front = [](Row row) -> const Token& { return row.front(); };
    std::vector<Regex> factors;
    while (agree(rows, front, only_same)) {
      factors.push_back(of_tokens(rows, front));
      for (Row& row : rows) row = row.subspan(1);
    }
    return Regex::concat(std::move(factors));
  }

  /// Updates `end_mark` to the mark that now follows the rows.
  Regex take_alike_end(Rows& rows, bool only_same, char& end_mark) const {
    const auto back = [](Row row) -> const Token& { return row.back(); };
    std::vector<Regex> factors;
    while (agree(rows, back, only_same)) {
      factors.insert(factors.begin(), of_tokens(rows, back));
      end_mark = rows[0].back().text[0];
      for (Row& row : rows) row = row.first(row.size() - 1);
    }
    return Regex::concat(std::move(factors));
  }

  /// Where each row has the first word that all have equally often, or nothing.
  static std::vector<std::size_t> shared_word(const Rows& rows) {
    for (const Token& word : rows[0]) {
      if (word.kind != Token::Kind::word) continue;
      const auto count = std::ranges::count(rows[0], word.text, &Token::text);
      std::vector<std::size_t> places;
      for (const Row row : rows) {
        if (std::ranges::count(row, word.text, &Token::text) != count) break;
        places.push_back(std::ranges::find(row, word.text, &Token::text) - row.begin());
      }
      if (places.size() == rows.size()) return places;
    }
    return {};
  }

  Regex of_rows(Rows rows, char end_mark) const {
    std::vector<Regex> factors;
    for (std::vector<std::size_t> places; !(places = shared_word(rows)).empty();) {
      Rows before;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        before.push_back(rows[i].first(places[i]));
        rows[i] = rows[i].subspan(places[i]);
      }
      factors.push_back(of_gap(std::move(before), 0));
      factors.push_back(take_alike_start(rows, true));
    }
    factors.push_back(of_gap(std::move(rows), end_mark));
    return Regex::concat(std::move(factors));
  }

  static std::vector<Rows> by_outline(const Rows& rows) {
    std::vector<Rows> sets;
    for (const Row row : rows) {
      const auto set = std::ranges::find_if(sets, [&](auto& s) { return are_alike(s[0], row); });
      (set == sets.end() ? sets.emplace_back() : *set).push_back(row);
    }
    return sets;
  }

  /// For rows that share no word.
  Regex of_gap(Rows rows, char end_mark) const {
    const std::size_t outlines = by_outline(rows).size();
    const auto spaces_in = [](Row row) {
      return std::ranges::count(row, Token::Kind::space, &Token::kind);
    };
    const auto spaces = spaces_in(rows[0]);
    const bool is_even =
        std::ranges::all_of(rows, [&](Row row) { return spaces_in(row) == spaces; });
    const bool has_words = std::ranges::any_of(
        rows, [](Row row) { return std::ranges::count(row, Token::Kind::word, &Token::kind) > 1; });
    if (const std::optional<Regex> list = outlines > 1 && !has_words ? of_list(rows) : std::nullopt)
      return *list;
    if ((outlines > 1 && is_even && spaces > 0) ||
        (outlines > max_branches && has_words && starts_with_column(rows))) {
      const Regex cell = take_cell(rows);
      return Regex::concat({cell, of_gap(std::move(rows), end_mark)});
    }
    // The first words of free text line up only by chance.
    const bool only_same = outlines > 1 && (has_words || is_even || outlines > max_branches);
    const Regex start = take_alike_start(rows, only_same);
    const Regex end = take_alike_end(rows, only_same, end_mark);
    return Regex::concat({start, of_unlike(rows, end_mark), end});
  }

  /// Whether every row goes on after its first cell, and those cells are mostly values or padded.
  static bool starts_with_column(const Rows& rows) {
    std::size_t regular = 0;
    for (const Row row : rows) {
      const auto space = std::ranges::find(row, Token::Kind::space, &Token::kind);
      if (space == row.end()) return false;
      const bool has_value =
          std::ranges::count(row.begin(), space, Token::Kind::value, &Token::kind) > 0;
      regular += has_value || space->text != " " ? 1 : 0;
    }
    return regular * 2 > rows.size();
  }

  /// Takes all up to the first space, and that space.
  Regex take_cell(Rows& rows) const {
    Rows cells;
    for (Row& row : rows) {
      cells.emplace_back(row.begin(), std::ranges::find(row, Token::Kind::space, &Token::kind));
      row = row.subspan(cells.back().size());
    }
    const Regex space = of_tokens(rows, [](Row row) -> const Token& { return row.front(); });
    for (Row& row : rows) row = row.subspan(1);
    return Regex::concat({of_gap(std::move(cells), 0), space});
  }

  /// If the rows differ only in how often a separator and a name come.
  [[nodiscard]] std::optional<Regex> of_list(Rows rows) const {
    char end_mark = 0;
    const Regex end = take_alike_end(rows, true, end_mark);
    const Regex start = take_alike_start(rows, false);
    const Row longest = std::ranges::max(rows, {}, &Row::size);
    const auto name = std::ranges::find_if_not(longest, &Token::is_filler);
    const auto period = static_cast<std::size_t>(name - longest.begin()) + 1;
    if (period < 2 || longest.size() < 2 * period) return std::nullopt;
    // A name must not be able to hold its separator.
    const std::string_view separator = text_of(longest.first(period - 1));
    if (!has_any(separator, is_blank) && separator != ",") return std::nullopt;
    Rows items;
    for (Row row : rows) {
      for (; !row.empty(); row = row.subspan(period)) {
        if (row.size() < period || !are_alike(row.first(period), longest.first(period)))
          return std::nullopt;
        items.push_back(row.first(period));
      }
    }
    const Regex item = take_alike_start(items, false);
    if (separator == "," && characters_used(factors_of(item).back()).contains(','))
      return std::nullopt;
    return Regex::concat({start, Regex::repeat(item, 0, Regex::unbounded), end});
  }

  /// For rows that start in different ways, and end in different ways.
  [[nodiscard]] Regex of_unlike(const Rows& all, char end_mark) const {
    Rows rows = all;
    const bool may_lack = std::erase_if(rows, [](Row row) { return row.empty(); }) > 0;
    if (rows.empty()) return {};
    std::vector<Rows> sets = by_outline(rows);
    Cells texts(all.size());
    std::ranges::transform(all, texts.begin(), text_of);
    const bool is_one_name =
        std::ranges::none_of(texts, [](auto t) { return has_any(t, is_blank); });
    const std::size_t longest = std::ranges::max(rows, {}, &Row::size).size();
    if (sets.size() > (is_one_name ? 1 : max_branches) || longest > max_branch_tokens)
      return free_text(texts, end_mark);
    const bool has_words = std::ranges::any_of(
        rows, [](Row row) { return std::ranges::count(row, Token::Kind::word, &Token::kind) > 1; });
    if (sets.size() > 1 && has_words) return free_text(texts, end_mark);
    std::vector<Regex> branches;
    branches.reserve(sets.size());
    for (Rows& set : sets) branches.push_back(take_alike_start(set, false));
    const Regex choice = Regex::either(std::move(branches));
    return may_lack ? Regex::optional(choice) : choice;
  }

  bool is_code_;
};

/// A column for the text before each cell, and one for each cell.
std::vector<Cells> columns_of(Lines lines, const Header& header, Cells& messages) {
  std::vector<Cells> columns;
  Cells cells;
  for (const std::string_view line : lines) {
    const std::optional<std::string_view> message = header.cut(line, cells);
    if (!message || (!columns.empty() && columns.size() != 2 * cells.size())) return {};
    messages.push_back(*message);
    columns.resize(2 * cells.size());
    const char* end = line.data();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      columns[2 * i].emplace_back(end, cells[i].data());
      columns[2 * i + 1].push_back(cells[i]);
      end = cells[i].data() + cells[i].size();
    }
  }
  return columns;
}

/// A time or a host is the same on the lines of one kind only by chance, so these columns also
/// take in the cells of other lines. A level or a program's name goes with the message.
void add_other_cells(std::vector<Cells>& columns, const Header& header, Lines others) {
  Cells cells;
  for (const std::string_view line : others) {
    if (!header.cut(line, cells)) continue;
    const char* end = line.data();
    for (std::size_t i = 0; i < cells.size() && 2 * i < columns.size(); ++i) {
      columns[2 * i].emplace_back(end, cells[i].data());
      end = cells[i].data() + cells[i].size();
      const Header::Kind kind = header.columns()[i].kind;
      const std::string_view own = columns[2 * i + 1][0];
      const bool is_bracketed_time = kind == Header::Kind::bracketed && i == 0;
      if (kind == Header::Kind::time || is_bracketed_time ||
          (kind <= Header::Kind::value &&
           (has_any(own, is_digit) || has_any(cells[i], is_digit)))) {
        columns[2 * i + 1].push_back(cells[i]);
      }
    }
  }
}

/// Names, or a browser's name for itself, whose words line up only by chance. A request does not.
bool are_phrases(const Cells& cells) {
  const auto is_phrase = [](std::string_view cell) {
    const std::size_t space = cell.find(' ');
    return space != std::string_view::npos && space > 0 && has_any(cell.substr(0, space), is_lower);
  };
  return std::ranges::any_of(cells, is_phrase) &&
         std::ranges::count(cells, cells[0]) < std::ssize(cells);
}

/// Any text up to the closing quote or the delimiter, if the cells have one.
std::optional<Regex> phrase_of(const Cells& cells, char delimiter) {
  const auto is_quoted = [](std::string_view cell) {
    return cell.size() > 1 && cell[0] == '"' && cell.find('"', 1) == cell.size() - 1;
  };
  if (std::ranges::all_of(cells, is_quoted))
    return Regex::concat({exactly("\""), run_of(~CharSet::of('"'), 0), exactly("\"")});
  const auto is_bare = [&](std::string_view cell) { return !is_among(delimiter, cell); };
  if (delimiter == 0 || !std::ranges::all_of(cells, is_bare)) return std::nullopt;
  return free_text(cells, delimiter);
}

Regex of_columns(const std::vector<Cells>& columns, const Header& header) {
  std::vector<Regex> factors;
  for (const Cells& column : columns) {
    const bool is_cell = factors.size() % 2 == 1;
    Regex regex = Sketcher(false).of_texts(column, is_cell ? header.delimiter() : '\0');
    // In a table, `\S+` would run on into the next cell.
    const auto delimiter = static_cast<char32_t>(header.delimiter());
    if (is_cell && delimiter != 0 && characters_used(regex).contains(delimiter) &&
        std::ranges::none_of(column,
                             [&](auto cell) { return is_among(header.delimiter(), cell); })) {
      regex = free_text(column, header.delimiter());
    }
    if (is_cell && are_phrases(column))
      regex = phrase_of(column, header.delimiter()).value_or(regex);
    factors.push_back(std::move(regex));
  }
  return Regex::concat(std::move(factors));
}

/// `\d+,\d+,\d+,\d+,\d+,` becomes `(?:\d+,){5}`. Fewer copies read better as they are.
Regex with_counts(const Regex& regex) {
  constexpr std::size_t fewest_copies = 5;
  constexpr std::size_t longest_item = 4;
  std::vector<Regex> factors;
  for (std::span<const Regex> rest = factors_of(regex); !rest.empty();) {
    std::size_t size = 2;
    std::uint32_t copies = 1;
    for (; size <= longest_item; ++size) {
      for (copies = 1; (copies + 1) * size <= rest.size() &&
                       std::ranges::equal(rest.first(size), rest.subspan(copies * size, size));) {
        ++copies;
      }
      if (copies >= fewest_copies) break;
    }
    const bool repeats = size <= longest_item;
    factors.push_back(repeats ? Regex::repeat(concat_of(rest.first(size)), copies, copies)
                              : rest[0]);
    rest = rest.subspan(repeats ? copies * size : 1);
  }
  return Regex::concat(std::move(factors));
}

}  // namespace

Regex sketch(Lines lines, const Group& group, const Grouping& grouping) {
  if (group.header) {
    const Header& header = grouping.headers[*group.header];
    Cells messages;
    if (std::vector<Cells> columns = columns_of(lines, header, messages); !columns.empty()) {
      add_other_cells(columns, header, grouping.header_samples[*group.header]);
      return with_counts(
          Regex::concat({of_columns(columns, header), Sketcher(false).of_texts(messages)}));
    }
  }
  return with_counts(Sketcher(group.holds_values).of_texts(lines));
}

}  // namespace inferex::grouping
