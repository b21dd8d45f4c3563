#include "server/selection/samples.h"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/selection/markers.h"
#include "server/selection/prose.h"
#include "server/selection/quoted.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// Each step below narrows `content`, but only if it can do so on every row.
struct Row {
  std::string_view content;
  std::string_view selected;
};

using Rows = std::vector<Row>;

enum class Commas { needed, optional };

bool lies_within(std::string_view part, std::string_view whole) {
  return part.begin() >= whole.begin() && part.end() <= whole.end();
}

/// A line that only opens or closes a string of several lines, as `ids = """` does.
bool is_edge_of_long_string(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",;)\\") + 1);
  if (!line.ends_with(R"(""")") && !line.ends_with("'''")) return false;
  std::string_view lead = line.substr(0, line.size() - 3);
  if (is_listed("r f b rb rf", last_word(lead))) lead.remove_suffix(last_word(lead).size());
  lead = trim_end(lead);
  return lead.empty() || (is_one_of(lead.back(), "=(") && lead.find_first_of("\"'") == lead.npos);
}

/// The line without the `ids = """` before its text, or the `"""` after it.
std::string_view without_long_quotes(std::string_view line) {
  const auto find_quotes = [](std::string_view text) {
    return std::min(text.find(R"(""")"), text.find("'''"));
  };
  constexpr std::size_t quotes_size = 3;
  std::string_view text = line;
  std::size_t at = find_quotes(text);
  if (at != text.npos && is_edge_of_long_string(text.substr(0, at + quotes_size))) {
    text.remove_prefix(at + quotes_size);
    at = find_quotes(text);
  }
  if (at != text.npos && !is_edge_of_long_string(trim_end(text.substr(at)))) return line;
  return is_blank(text.substr(0, at)) ? line : text.substr(0, at);
}

/// Peels fences, comments, list markers and quotes off the rows, in that order.
class Unwrapper {
 public:
  Unwrapper(Rows rows, const Syntax& syntax, std::stop_token stop)
      : rows_(std::move(rows)), syntax_(syntax), stop_(std::move(stop)) {}

  /// Nothing if a sample would take text that is not selected.
  std::optional<Samples> unwrap(LeadingComment leading) {
    remove_fences();
    if (syntax_.is_code) remove_long_quotes();
    remove_comments(leading);
    remove_list_markers();
    if (!take_quoted() && !take_numbers()) take_plain();
    if (beyond_selection_) return std::nullopt;
    return std::move(samples_);
  }

 private:
  void remove_fences() {
    const auto is_fence = [&](const Row& row) {
      const std::string_view text = trim(row.content);
      return syntax_.is_code ? is_edge_of_long_string(text)
                             : syntax_.is_markdown && text.starts_with("```");
    };
    const auto fences = std::count_if(rows_.begin(), rows_.end(), is_fence);
    if (fences == 0 || fences == std::ssize(rows_)) return;
    std::erase_if(rows_, is_fence);
    syntax_.is_markdown = false;  // What they held is plain text.
  }

  void remove_long_quotes() {
    bool lost_indentation = false;
    for (Row& row : rows_) {
      throw_if_cancelled(stop_);
      const std::string_view text = without_long_quotes(row.content);
      lost_indentation |= text.data() != row.content.data();
      row.content = text;
    }
    if (!lost_indentation) return;
    for (Row& row : rows_) row.content = trim_start(row.content);
  }

  void remove_comments(LeadingComment leading) {
    CommentReader reader(syntax_);
    Rows comments;
    std::vector<std::string_view> bodies;
    auto after = rows_.begin();
    for (; after != rows_.end(); ++after) {
      throw_if_cancelled(stop_);
      const auto body = reader.body_of(after->content);
      if (!body) break;
      if (body->empty() || is_examples_heading(*body)) continue;
      comments.push_back({*body, after->selected});
      bodies.push_back(*body);
    }
    if (comments.empty()) return;

    const bool may_describe = leading == LeadingComment::may_describe;
    if (after == rows_.end()) {
      const std::size_t described = may_describe ? count_description_lines(bodies) : 0;
      take_description(std::span(comments).first(described));
      rows_.assign(comments.begin() + static_cast<std::ptrdiff_t>(described), comments.end());
      samples_.layout.commented = true;
      if (described > 0) remove_example_labels();
    } else if (may_describe && is_prose(bodies[0]) &&
               std::none_of(after, rows_.end(), [&](const Row& row) {
                 return reader.body_of(row.content).has_value();
               })) {
      take_description(comments);
      rows_.erase(rows_.begin(), after);
    }
  }

  static bool is_examples_heading(std::string_view body) {
    return body == "Examples:" || body == "examples:" || body == "Example:" || body == "e.g.";
  }

  void remove_example_labels() {
    static constexpr std::array<std::string_view, 5> labels = {"e.g. ", "e.g., ",
                                                               "Example: ", "example: ", "ex: "};
    for (Row& row : rows_) {
      for (const std::string_view label : labels) consume(row.content, label);
      row.content = trim_start(row.content);
    }
  }

  void take_description(std::span<const Row> rows) {
    for (const Row& row : rows) {
      require_selected(row.content, row);
      samples_.description.append(samples_.description.empty() ? "" : " ").append(row.content);
    }
  }

  void remove_list_markers() {
    std::vector<ListItem> items;
    for (const Row& row : rows_) {
      throw_if_cancelled(stop_);
      const auto item = list_item_of(row.content);
      if (!item || (!items.empty() && !follows(items.back(), *item))) return;
      items.push_back(*item);
    }
    // Elsewhere, one line such as "3. März" is more likely a sample as it stands.
    if (items.empty() || (items.size() == 1 && items[0].number && !syntax_.is_markdown)) return;
    const bool expects_lists =
        syntax_.is_markdown || syntax_.notation == &notations::yaml || samples_.layout.commented;
    if (!expects_lists && (syntax_.is_log || std::any_of(items.begin(), items.end(), is_record))) {
      return;
    }
    for (std::size_t i = 0; i < items.size(); ++i) rows_[i].content = items[i].body;
    samples_.layout.listed = true;
  }

  /// Many fields, or a number, a level or punctuation among them: then the bullet is the first
  /// field.
  static bool is_record(const ListItem& item) {
    const std::string_view body = item.body;
    if (item.number || !contains(body, " ") || is_one_of(body.front(), "\"'")) return false;
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    constexpr std::ptrdiff_t most_spaces_in_name = 2;
    return std::count(body.begin(), body.end(), ' ') > most_spaces_in_name ||
           body.find_first_of("0123456789:=[/") != std::string_view::npos ||
           std::adjacent_find(body.begin(), body.end(), [&](char a, char b) {
             return is_capital(a) && is_capital(b);
           }) != body.end();
  }

  static bool follows(const ListItem& previous, const ListItem& item) {
    if (item.marker != previous.marker) return false;
    if (!item.number || !previous.number) return true;
    return *item.number == *previous.number + 1 || (*item.number == 1 && *previous.number == 1);
  }

  bool take_quoted() {
    if (take_list(quoted_row_of, Commas::needed)) return true;
    const bool expects_strings = syntax_.is_code || samples_.layout.listed;
    if (!expects_strings || !take_list(quoted_row_of, Commas::optional)) return false;
    // In Go, only imports are listed without commas.
    samples_.is_ordinary_code = syntax_.notation == &notations::go && !samples_.layout.commented;
    return true;
  }

  bool take_numbers() {
    if (!syntax_.is_code || !take_list(number_row_of, Commas::needed)) return false;
    samples_.layout.numbers = true;
    samples_.is_ordinary_code = !samples_.layout.commented;
    return true;
  }

  template <class ReadRow>
  bool take_list(ReadRow read_row, Commas commas) {
    std::vector<QuotedRow> parsed;
    for (const Row& row : rows_) {
      throw_if_cancelled(stop_);
      auto quoted = read_row(row.content, syntax_);
      if (!quoted) return false;
      parsed.push_back(std::move(*quoted));
    }
    if (!is_one_list(parsed, commas)) return false;
    for (std::size_t i = 0; i < parsed.size(); ++i) {
      for (Quoted& string : parsed[i].strings) {
        require_selected(string.written, rows_[i]);
        samples_.values.push_back(std::move(string.value));
      }
    }
    samples_.layout.quoted = true;
    return true;
  }

  /// Rows of a CSV file are quoted too, but no comma joins one to the next.
  [[nodiscard]] static bool is_one_list(const std::vector<QuotedRow>& rows, Commas need) {
    std::size_t strings = 0;
    std::size_t filled_rows = 0;
    std::size_t commas = 0;
    bool joined = true;
    for (const QuotedRow& row : rows) {
      if (row.opens_bracket && filled_rows > 0) return false;
      if (row.strings.empty()) continue;
      joined = joined && commas == filled_rows;
      strings += row.strings.size();
      commas += row.ends_in_comma ? 1 : 0;
      ++filled_rows;
    }
    if (strings == 0) return false;
    if (need == Commas::optional) return strings == filled_rows;
    return joined && (commas > 0 || strings > 1);
  }

  void take_plain() {
    if (rows_.empty()) return;
    std::string_view common = indentation_of(rows_[0].content);
    for (const Row& row : rows_) {
      while (!row.content.starts_with(common)) common.remove_suffix(1);
    }
    samples_.layout.indentation = common;
    samples_.values.reserve(rows_.size());
    for (const Row& row : rows_) {
      throw_if_cancelled(stop_);
      require_selected(trim(row.content), row);
      // Spaces at the end of a line count only if they are selected.
      const auto* end = std::min(row.content.end(), row.selected.end());
      if (!beyond_selection_)
        samples_.values.emplace_back(row.content.begin() + common.size(), end);
    }
  }

  void require_selected(std::string_view text, const Row& row) {
    beyond_selection_ |= !lies_within(text, row.selected);
  }

  Rows rows_;
  Syntax syntax_;
  std::stop_token stop_;
  Samples samples_;
  bool beyond_selection_ = false;
};

bool is_between_words(const SelectedLine& selected) {
  const std::size_t begin = offset_in(selected.line, selected.part);
  return last_word(selected.line.substr(0, begin)).empty() &&
         first_word(selected.line.substr(begin + selected.part.size())).empty();
}

Rows rows_of(std::span<const SelectedLine> lines, std::string_view SelectedLine::* content) {
  Rows rows;
  rows.reserve(lines.size());
  for (const SelectedLine& line : lines) {
    if (!is_blank(line.part)) rows.push_back({line.*content, line.part});
  }
  return rows;
}

}  // namespace

Samples read_samples(std::span<const SelectedLine> lines, const Syntax& syntax,
                     LeadingComment leading, const std::stop_token& stop) {
  // Whole lines are tried first, since a selection often starts after a marker or a quote.
  if (auto whole = Unwrapper(rows_of(lines, &SelectedLine::line), syntax, stop).unwrap(leading)) {
    return std::move(*whole);
  }
  Samples parts = Unwrapper(rows_of(lines, &SelectedLine::part), syntax, stop)
                      .unwrap(leading)
                      .value_or(Samples{});
  parts.layout.partial = !parts.layout.quoted;
  parts.layout.whole_words =
      parts.layout.partial && std::all_of(lines.begin(), lines.end(), is_between_words);
  return parts;
}

std::string summary_of(const Samples& samples) {
  if (samples.values.empty()) return "a description";
  std::string summary = samples.description.empty() ? "" : "a description and ";
  summary += counted(samples.values.size(), "sample");
  if (samples.layout.numbers) return summary + ", from a list of numbers";
  if (samples.layout.quoted) return summary + ", from quoted strings";
  if (samples.layout.listed) return summary + ", from list items";
  if (samples.layout.commented) return summary + ", from comments";
  return summary;
}

}  // namespace inferex::server
