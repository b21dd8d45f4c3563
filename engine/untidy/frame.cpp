#include <algorithm>
#include <set>
#include <utility>

#include "engine/template/words.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "engine/untidy/finders.h"

namespace inferex {
namespace {

using Text = std::string_view;

/// How many lines may stand above the rows, and below them.
constexpr std::size_t most_above = 12;
constexpr std::size_t most_below = 3;
/// The rows that a title or a header is compared with.
constexpr std::size_t rows_compared = 40;
/// With fewer rows, a title must show by its marks that it is one.
constexpr std::size_t fewest_under_bare_title = 3;
/// One word over a column of numbers scores less than this: it may be a value.
constexpr int header_score = 3;
/// With this many rows, such a column scores enough.
constexpr std::size_t many_rows = 8;

/// What people call columns and lists, in the singular.
constexpr Text heading_words =
    " account address age amount author balance category city class code color colour column "
    "command comment company cost count country created currency customer date department "
    "description duration email entry example export file filename first gender group host "
    "hostname id identifier inventory ip item key kind label language last latitude level line "
    "list "
    "location log longitude mail message mobile model month name note number order output owner "
    "package path phone port postcode price product qty quantity rank record region report result "
    "role salary sample score serial size sku source state status subject summary surname tag team "
    "telephone ticket time timestamp title total type unit updated url user username uuid value "
    "version weight year zip ";
/// Words that start a value which stands for none.
constexpr Text absent_words =
    " no not none null nil n na nan unknown missing undefined invalid tbd ";

bool is_digit(char c) { return byte_kind(c) == '0'; }
bool is_letter(char c) { return byte_kind(c) == 'a'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool has_digit(Text text) { return std::ranges::any_of(text, is_digit); }
bool has_letter(Text text) { return std::ranges::any_of(text, is_letter); }
bool has_small(Text text) {
  return std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

/// In lower case: "Order ID" and "orderId" give "order" and "id".
std::vector<std::string> plain_words(Text text) {
  std::vector<std::string> words(1);
  char last = ' ';
  for (const char c : text) {
    const bool starts = !is_letter(last) || (is_capital(c) && !is_capital(last));
    if (is_letter(c) && starts && !words.back().empty()) words.emplace_back();
    if (is_letter(c)) words.back() += is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
    last = c;
  }
  return words;
}

bool has_heading_word(Text text) {
  return std::ranges::any_of(plain_words(text), [](Text word) {
    return is_listed(word, heading_words) ||
           (word.ends_with('s') && is_listed(word.substr(0, word.size() - 1), heading_words)) ||
           (word.ends_with("es") && is_listed(word.substr(0, word.size() - 2), heading_words));
  });
}

bool says_absent(Text text) { return is_listed(plain_words(text).front(), absent_words); }

/// What Markdown puts round a block of code.
bool is_fence(Text line) {
  return line.starts_with("```") && line.find_first_of("` ", 3) == Text::npos;
}

/// `-----+----`, `|---|:-:|`, `=====`, or the same in box-drawing characters.
bool is_rule(Text line) {
  if (is_fence(line)) return true;
  constexpr std::size_t fewest_strokes = 3;
  std::size_t strokes = 0;
  while (!line.empty()) {
    const char32_t c = take_character(line);
    const bool is_stroke =
        std::u32string_view(U"-=_~*#").find(c) != Text::npos || (c >= U'─' && c <= U'╿');
    if (!is_stroke && std::u32string_view(U" \t+|:,").find(c) == Text::npos) return false;
    strokes += is_stroke ? 1 : 0;
  }
  return strokes >= fewest_strokes;
}

/// `total 48`, `(3 rows)`, `5 rows in set (0.00 sec)`
bool is_total(Text line) {
  const std::vector<std::string> words = plain_words(line);
  if (!has_digit(line)) return false;
  if (is_listed(words[0], " total totals ")) return is_letter(without_blanks(line).front());
  const CellTexts tokens = words_in(line);
  return is_listed(words[0], " row rows record records ") && tokens.size() > 1 &&
         !has_letter(tokens[0]) && (line.starts_with('(') || words.size() > 1);
}

bool is_comment(Text line) { return line.starts_with('#') || line.starts_with("//"); }

/// Words, and not a number, a date, a path or an address.
bool may_be_title(Text cell) {
  constexpr std::size_t longest_title = 60;
  return has_letter(cell) && cell.size() <= longest_title && !is_digit(cell.front()) &&
         !cell.starts_with('/') && cell.find_first_of("@={\"") == Text::npos;
}

/// A word over values that are no words: numbers, dates, codes, addresses or paths.
bool is_word_over_values(Text title, const CellTexts& values) {
  const auto starts_as_number = [](Text value) {
    return !is_letter(value.front()) && has_digit(value);
  };
  const auto is_no_word = [](Text value) {
    return has_digit(value) || value.find_first_of("@/") != Text::npos;
  };
  if (std::ranges::all_of(values, starts_as_number))
    return is_letter(title.front()) || !has_digit(title);
  return !is_no_word(title) && std::ranges::all_of(values, is_no_word);
}

/// How strongly one column says that its first cell is a title. Negative if that is a value.
int score_of(Text title, const CellTexts& values) {
  if (title.empty() || values.empty()) return 0;
  if (std::ranges::count(values, title) > 0) return -2 * header_score;
  int score = has_heading_word(title) && std::ranges::none_of(values, has_heading_word) ? 1 : 0;
  if (says_absent(title) && !title.ends_with('.') && title.size() > 2) return -1;
  if (is_word_over_values(title, values))
    return score + (values.size() >= many_rows ? header_score : 2);
  const auto is_capitalised = [](Text text) { return is_capital(text.front()) && has_small(text); };
  const bool differs_in_case =
      (!has_small(title) && has_letter(title) && std::ranges::all_of(values, has_small)) ||
      (has_small(title) && !is_capitalised(title) && std::ranges::all_of(values, is_capitalised)) ||
      (is_capitalised(title) && std::ranges::none_of(values, is_capitalised));
  return score + (differs_in_case ? 1 : 0);
}

/// The `#` of a commented header, with the `Fields:` that W3C logs add, becomes blanks.
std::string without_comment_mark(Text line) {
  std::string header(line);
  if (!line.starts_with('#') || line.find_first_not_of(' ', 1) == line.find_first_of(",;|\t"))
    return header;
  const std::size_t size = line.starts_with("#Fields:") ? line.find(':') + 1 : 1;
  return header.replace(0, size, line.find("  ") == Text::npos ? 0 : size, ' ');
}

std::optional<TableLayout> header_over(Text line, Lines rows, bool is_ruled) {
  std::optional<TableLayout> table = table_under(without_comment_mark(line), rows);
  if (!table) return std::nullopt;
  std::vector<CellTexts> columns(table->width);
  const bool has_units =
      rows[0].starts_with(table->mark) && !has_digit(rows[0]) && table->mark != ' ';
  for (const Text row : rows.subspan(has_units ? 1 : 0)) {
    const CellTexts cells = table->cells_of(row).value_or(CellTexts());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (const Text value = contents_of(cells[i]); !value.empty()) columns[i].push_back(value);
    }
  }
  int score = is_ruled ? header_score : 0;
  std::size_t titles = 0;
  std::size_t years = 0;
  for (std::size_t i = 0; i < table->width; ++i) {
    const Text title = table->titles[i];
    // Only an index may go without a title, and only years are titles without a letter.
    const bool is_index = i <= 1 && (title.empty() || title == "#");
    const bool is_year = title.size() == 4 && (title.starts_with("19") || title.starts_with("20"));
    years += is_year ? 1 : 0;
    if (is_index || is_year || (title.empty() && columns[i].empty())) continue;
    if (!may_be_title(title)) return std::nullopt;
    score += score_of(title, columns[i]);
    ++titles;
  }
  if (years > 1 && has_heading_word(table->titles[0])) score += header_score;
  // Any few words divide at their spaces, so there every column must speak.
  const bool is_prose = table->mark == ' ' && line.find("  ") == Text::npos && !is_ruled;
  if (is_prose && rows.size() < fewest_under_bare_title) return std::nullopt;
  const int needed = is_prose ? std::max(header_score + 1, static_cast<int>(titles)) : header_score;
  return score >= needed && years != 1 && titles + years > 1 ? table : std::nullopt;
}

/// The kinds of character in a line's first word: `0.0.0.0`, or `a-0`.
std::string first_shape(Text line) {
  std::string shape;
  for (const char c : line.substr(0, line.find(' ', line.find_first_not_of(' ')))) {
    if (c != ' ' && !shape.ends_with(byte_kind(c))) shape += byte_kind(c);
  }
  return shape;
}

bool is_title_over(Text line, Lines rows) {
  line = without_blanks(line);
  if (!has_letter(line) || rows.size() < 2) return false;
  const auto alone = [&](const auto& test) {
    return test(line) && std::ranges::none_of(rows, test);
  };
  const auto ends_in_colon = [](Text text) { return without_blanks(text).ends_with(':'); };
  const auto is_banner = [](Text text) {
    return text.size() > 2 && Text("=-*#").find(text[0]) != Text::npos && text[1] == text[0] &&
           text.back() == text[0] && text.find(' ') != Text::npos;
  };
  const CellTexts words = words_in(line);
  const bool is_wordy =
      std::ranges::all_of(plain_words(line), [](Text word) { return !word.empty(); }) &&
      line.find_first_of("@=\\{[<") == Text::npos && is_letter(line.front());
  if (is_comment(line) && words.size() > 1 && !has_letter(words[0]))
    return std::ranges::none_of(rows, is_comment);
  if (alone(is_banner)) return true;
  if (!is_wordy || says_absent(line) ||
      !std::ranges::all_of(words[0].substr(0, words[0].size() - 1),
                           [](char c) { return is_letter(c) || c == '_' || c == '-'; })) {
    return false;
  }
  if (alone(ends_in_colon) && (words.size() > 1 || has_heading_word(line))) return true;
  if (rows.size() < fewest_under_bare_title) return false;
  // "Status" over "open" and "closed" has both a heading's word and a case of its own.
  const auto is_short = [](Text row) { return !row.empty() && words_in(row).size() <= 3; };
  if (words.size() <= 2 && has_heading_word(words.back()) && std::ranges::all_of(rows, is_short) &&
      std::ranges::none_of(rows, has_digit) && score_of(line, {rows.begin(), rows.end()}) > 1) {
    return true;
  }
  // The rest is a title only over lines that start with no word.
  const bool rows_start_with_values = std::ranges::all_of(rows, [](Text row) {
    const std::string shape = first_shape(row);
    return shape.find_first_of("0@/.") != Text::npos || shape.starts_with('[');
  });
  if (!rows_start_with_values || has_digit(words[0])) return false;
  if (has_heading_word(line) && std::ranges::none_of(rows, [&](Text row) {
        return plain_words(row).front() == plain_words(line).front();
      })) {
    // "Price on request" is a value, and "Price list" or "List of prices" a title.
    return words.size() == 1 || has_heading_word(words.back()) || has_digit(line) ||
           line.find(" of ") != Text::npos || line.find(" for ") != Text::npos ||
           line.find(" from ") != Text::npos;
  }
  // Without such a word, it takes a phrase over many lines that start alike, and not as prose does.
  const std::string shape = first_shape(rows[0]);
  const bool start_alike =
      std::ranges::all_of(rows, [&](Text row) { return first_shape(row) == shape; });
  return words.size() > 1 && is_capital(line.front()) && start_alike && shape.size() > 2 &&
         (rows.size() > fewest_under_bare_title || words.size() > 2);
}

/// A spreadsheet pads a title with empty cells.
bool is_sparse(const CellTexts& cells) {
  return std::ranges::count(cells, "") > 0 && std::ranges::none_of(cells, has_digit);
}

class Framing {
 public:
  explicit Framing(Lines lines) : lines_(lines), end_(lines.size()) {
    while (end_ > 1 && lines.size() - end_ < most_below &&
           (is_rule(lines[end_ - 1]) || is_total(lines[end_ - 1]))) {
      --end_;
    }
  }

  Margins find(const std::stop_token& stop) && {
    const std::size_t start = find_header() ? frame_.odd_lines.back().index + 1 : find_titles();
    const bool is_ruled = std::ranges::count(frame_.odd_lines, Oddity::rule, &OddLine::kind) > 0;
    if (frame_.table) add_copies(start, stop);
    if (start + 1 >= end_ || std::ranges::any_of(rows_from(start), is_total))
      return std::move(frame_);
    const bool are_bare = std::ranges::none_of(rows_from(start), has_letter);
    for (std::size_t i = end_; i < lines_.size(); ++i) {
      // A dash may stand for a missing value, and a total among a few sums for one more sum.
      if (is_rule(lines_[i]) ? is_ruled || i + 1 < lines_.size()
                             : frame_.table || lines_[i].starts_with('(') || i > end_ || are_bare) {
        frame_.odd_lines.push_back({i, is_rule(lines_[i]) ? Oddity::rule : Oddity::total});
      }
    }
    return std::move(frame_);
  }

 private:
  [[nodiscard]] std::vector<Text> rows_from(std::size_t start, Text header = {}) const {
    std::vector<Text> rows;
    for (std::size_t i = start; i < std::min(end_, start + rows_compared); ++i) {
      if (!is_rule(lines_[i]) && lines_[i] != header) rows.push_back(lines_[i]);
    }
    return rows;
  }

  [[nodiscard]] bool is_underlined(std::size_t i) const {
    return i + 1 < end_ && is_rule(lines_[i + 1]);
  }

  void add_top(std::size_t count, std::size_t header) {
    for (std::size_t i = 0; i < count; ++i) {
      const Oddity kind = i == header          ? Oddity::header
                          : is_rule(lines_[i]) ? Oddity::rule
                                               : Oddity::title;
      frame_.odd_lines.push_back({i, kind});
    }
  }

  /// `,,kg,EUR`, over rows that all have their first cell.
  [[nodiscard]] bool has_units_at(std::size_t i, const TableLayout& table) const {
    const auto lacks_first = [&](Text row) { return row.starts_with(table.mark); };
    return table.mark != ' ' && i + 2 < end_ && !is_rule(lines_[i]) && lacks_first(lines_[i]) &&
           !has_digit(lines_[i]) && std::ranges::all_of(rows_from(i + 1), has_digit) &&
           std::ranges::none_of(rows_from(i + 1), lacks_first);
  }

  /// Whatever stands above a header is a title, unless it is a row itself.
  bool find_header() {
    for (std::size_t i = 0; i < std::min(end_, most_above); ++i) {
      if (is_rule(lines_[i]) || !has_letter(lines_[i])) continue;
      std::optional<TableLayout> table =
          header_over(lines_[i], rows_from(i + 1, lines_[i]), is_underlined(i));
      const auto is_row = [&](Text line) {
        const bool is_marked = table->mark != ' ';
        const CellTexts cells = table->cells_of(line).value_or(CellTexts());
        if (is_rule(line) || is_comment(line) || cells.empty()) return false;
        return is_marked ? !is_sparse(cells) && (!cells.back().empty() || !cells[1].empty())
                         : first_shape(line) == first_shape(rows_from(i + 1, lines_[i]).front()) &&
                               has_digit(line);
      };
      if (!table || std::ranges::any_of(lines_.first(i), is_row)) continue;
      // One row is no reason to doubt all the lines above it.
      const auto doubted = std::ranges::count_if(
          lines_.first(i), [](Text line) { return !is_rule(line) && !is_comment(line); });
      if (doubted >= std::ssize(rows_from(i + 1, lines_[i]))) continue;
      // Words that are one space apart are too weak a sign to condemn the lines above them.
      const bool is_weak =
          table->mark == ' ' && lines_[i].find("  ") == Text::npos && !is_underlined(i);
      if (is_weak && !std::ranges::all_of(lines_.first(i), is_comment)) continue;
      add_top(i + (is_underlined(i) ? 2 : 1), i);
      if (has_units_at(i + 1, *table)) frame_.odd_lines.push_back({i + 1, Oddity::title});
      frame_.table = std::move(table);
      return true;
    }
    return false;
  }

  /// Returns where the rows start.
  std::size_t find_titles() {
    std::size_t start = end_ > 1 && is_fence(lines_[0]) && is_fence(lines_.back()) ? 1 : 0;
    for (std::size_t i = 0; i < std::min(end_, most_above); ++i) {
      const Text line = lines_[i];
      const bool may_lead = is_rule(line) || is_comment(line);
      const std::vector<Text> rows = rows_from(i + 1);
      const bool is_heading =
          !is_rule(line) && has_letter(line) && is_underlined(i) && rows.size() > 1 &&
          lines_[i + 1].size() * 2 > line.size() &&
          std::ranges::none_of(lines_.subspan(i + 2).first(rows.size()), is_rule);
      const bool is_sum =
          line.starts_with("total ") && is_total(line) && rows.size() > 1 &&
          std::ranges::all_of(rows, [](Text row) { return words_in(row).size() > 2; });
      if (is_heading || is_sum || is_title_over(line, rows)) {
        start = i + (is_underlined(i) ? 2 : 1);
      } else if (!may_lead && (i > start || !is_letter(line.empty() ? ' ' : line.front()) ||
                               first_shape(line) != "a" || rows.size() < many_rows)) {
        break;
      }
    }
    add_top(start, start);
    return start;
  }

  /// Files that were joined repeat their header, and some tables rule every row.
  void add_copies(std::size_t start, const std::stop_token& stop) {
    const auto header = std::ranges::find(frame_.odd_lines, Oddity::header, &OddLine::kind);
    const Text text = lines_[header->index];
    for (std::size_t i = start; i < end_; ++i) {
      throw_if_cancelled(stop);
      if (lines_[i] == text) {
        frame_.odd_lines.push_back({i, Oddity::header});
      } else if (start > 0 && is_rule(lines_[start - 1]) && is_rule(lines_[i])) {
        frame_.odd_lines.push_back({i, Oddity::rule});
      }
    }
  }

  Lines lines_;
  /// Where the rules and totals at the bottom start.
  std::size_t end_;
  Margins frame_;
};

}  // namespace

Margins frame_of(Lines lines, const std::stop_token& stop) { return Framing(lines).find(stop); }

}  // namespace inferex
