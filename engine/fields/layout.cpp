// Reads lines side by side, from the left. What they all say is constant text. Values of one kind
// make a field, and so does whatever lies between a disagreement and the next anchor (anchors.h).
// Each field's regex is chosen last, from what follows it.
#include <algorithm>
#include <map>
#include <utility>

#include "engine/fields/anchors.h"
#include "engine/fields/reading.h"
#include "engine/fields/value.h"
#include "engine/formats/catalogue.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/template/values.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using Text = std::u32string_view;
using Kind = Item::Kind;
using grouping::Meaning;

/// Enough to tell constant text from chance. Lines that the reading misses join them.
constexpr std::size_t first_lines = 24;
/// Nobody reads the regex of a longer line.
constexpr std::size_t longest_line = 4'000;
/// Optional parts within more than this many others read worse than free text.
constexpr int deepest_option = 2;
/// One line's words are constant text only if they are at most this many.
constexpr std::size_t longest_remark = 3;

Rows taken_from(Rows& rows, const Rows& starts) {
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = rows[i].subspan(starts[i].size());
  return starts;
}

/// Takes from each row what `start_of` gives for it.
template <class StartOf>
Rows take_each(Rows& rows, const StartOf& start_of) {
  Rows starts(rows.size());
  std::ranges::transform(rows, starts.begin(), start_of);
  return taken_from(rows, starts);
}

Items first_item(Items row) { return row.first(1); }
Items first_space(Items row) { return row.first(!row.empty() && row[0].is_space() ? 1 : 0); }

bool are_same(const Rows& rows) {
  return std::ranges::all_of(rows, [&](Items row) { return text_of(row) == text_of(rows[0]); });
}

bool is_between_members(const Item& item) {
  return item.is_space() || (item.kind == Kind::mark && item.text.find_first_of(U",;&") == 0);
}

/// The key of the `, key=value` or `,"key":value` at the front. Empty if there is none.
Text key_at(Items row) {
  const Items rest(std::ranges::find_if_not(row, is_between_members), row.end());
  if (rest.size() == row.size() || rest.size() < 2) return {};
  const bool is_key = rest[0].is_quoted() ? rest[1].text == U":" : rest[1].text == U"=";
  return is_key ? rest[0].text : Text();
}

Items before_next_key(Items row) {
  std::size_t end = 0;
  while (end < row.size() && key_at(row.subspan(end)).empty()) ++end;
  return row.first(end);
}

Items first_member(Items row) {
  const Items rest(std::ranges::find_if_not(row, is_between_members), row.end());
  return {row.begin(), before_next_key(rest).end()};
}

/// Whether the quotes hold a message that names an address.
bool tell_address(const Rows& quoted) {
  return all_start(quoted, [](const Item& item) {
    return spaces_in(item.inside) > 2 &&
           std::ranges::count(item.inside, Kind::address, &Item::kind) > 0;
  });
}

/// What a reader knows about the place that has been reached.
struct Scope {
  /// The lines are of a log, so words that lead nowhere are a message.
  bool in_log = false;
  /// They have shared a word since their header, so they tell the same thing.
  bool has_wording = false;
  bool in_brackets = false;
  bool has_members = false;
  /// Marks part the members, so a value may hold spaces.
  bool has_marked_members = false;
  int options = 0;
};

class Aligner {
 public:
  Aligner(const LayoutOptions& options, bool is_one_line, Scope scope)
      : options_(options), is_one_line_(is_one_line), scope_(scope) {}

  /// The fields have their values, and no regex yet.
  Parts run(Rows rows) && {
    add(std::move(rows));
    return std::move(parts_);
  }

 private:
  void add(Rows rows) {
    while (!all_empty(rows)) {
      if (!take_optional_member(rows) && !take_space(rows) && !take_enclosure(rows) &&
          !take_item(rows)) {
        take_gap(rows);
      }
    }
  }

  void add_text(const Regex& regex) {
    const bool goes_on = !parts_.empty() && !parts_.back().regex.text().empty();
    if (goes_on && !regex.text().empty()) {
      parts_.back().regex = Regex::concat({parts_.back().regex, regex});
    } else {
      parts_.push_back(text_part(regex));
    }
    said_ += regex.text().empty() ? U" " : regex.text();
  }

  /// `margin` characters at each end stay out of it.
  void add_field(const Rows& rows, std::size_t margin = 0) {
    Part& field = parts_.emplace_back(open_field({}));
    for (const Items row : rows)
      field.values.emplace_back(text_of(row).substr(margin, text_of(row).size() - 2 * margin));
    scope_.has_members = scope_.has_members || follows_key();
    said_.clear();
  }

  [[nodiscard]] Parts parts_of(Rows rows) const {
    Scope inner = scope_;
    ++inner.options;
    return Aligner(options_, is_one_line_, inner).run(std::move(rows));
  }

  /// For the rows that have it. The others are empty.
  void add_optional(Rows rows) {
    std::erase_if(rows, [](Items row) { return row.empty(); });
    parts_.push_back({.regex = Regex(), .branches = {parts_of(std::move(rows))}});
  }

  [[nodiscard]] bool follows_key() const {
    const bool is_assigned =
        said_.size() > 1 && said_.ends_with('=') && chars::word().contains(said_[said_.size() - 2]);
    const bool is_member = std::ranges::count(said_, U'"') > 1 &&
                           (said_.ends_with(U"\":") || said_.ends_with(U"\": "));
    return is_assigned || is_member;
  }

  [[nodiscard]] bool follows_user() const {
    return said_.ends_with(U"user ") || said_.ends_with(U"User ");
  }

  /// A member that only some rows have here, and that no other has later.
  bool take_optional_member(Rows& rows) {
    const auto is_ready = [](Items row) { return row.empty() || !key_at(row).empty(); };
    if (!scope_.has_members || !std::ranges::all_of(rows, is_ready)) return false;
    for (const Items own : rows) {
      const Text key = key_at(own);
      const auto lacks = [&](Items row) { return key_at(row) != key; };
      const auto has_later = [&](Items row) {
        return lacks(row) && std::ranges::count(row, key, &Item::text) > 0;
      };
      if (key.empty() || std::ranges::none_of(rows, lacks) || std::ranges::any_of(rows, has_later))
        continue;
      add_optional(
          take_each(rows, [&](Items row) { return lacks(row) ? Items() : first_member(row); }));
      return true;
    }
    return false;
  }

  bool take_space(Rows& rows) {
    Rows rests = rows;
    const Rows spaces = take_each(rests, first_space);
    if (all_empty(spaces)) return false;
    const bool some_lack = std::ranges::any_of(spaces, &Items::empty);
    // What only some rows have is padding if it stands beside a mark.
    const bool ends_cell = all_empty(rests) || (start_alike(rests) && !rests[0][0].is_word());
    const bool starts_cell = (parts_.empty() || !said_.empty()) && !said_.ends_with('=') &&
                             !chars::word().contains(said_.empty() ? ' ' : said_.back()) &&
                             std::ranges::none_of(rests, &Items::empty);
    if (some_lack && !ends_cell && !starts_cell) return false;
    if (!some_lack && follows_key() && said_.ends_with('=')) add_field(Rows(rows.size()));
    CharSet blanks;
    for (const Items space : spaces) blanks = blanks | CharSet::of(text_of(space));
    const bool is_single = are_same(spaces) && text_of(spaces[0]).size() == 1;
    add_text(is_single ? Regex::set(blanks) : run_of(blanks, some_lack ? 0 : 1));
    rows = std::move(rests);
    return true;
  }

  bool take_enclosure(Rows& rows) {
    if (!start_alike(rows) || rows[0][0].kind != Kind::enclosure) return false;
    const Rows wholes = take_each(rows, first_item);
    const Item& first = wholes[0][0];
    const bool is_key = first.is_quoted() && are_same(wholes) && scope_.in_brackets &&
                        start_same(rows) && rows[0][0].text == U":";
    if (is_key) return add_text(Regex::literal(first.text)), true;
    // A JSON array is one value.
    if (first.text[0] == '[' && follows_key() && !said_.ends_with('='))
      return add_field(wholes), true;
    const bool is_value = (first.is_quoted() && !(options_.keeps_forms && tell_address(wholes))) ||
                          (follows_key() && first.text[0] == '<');
    scope_.has_members = scope_.has_members || follows_key();
    add_text(Regex::literal(first.text.substr(0, 1)));
    if (!is_value) {
      Rows insides;
      for (const Items whole : wholes) insides.emplace_back(whole[0].inside);
      const Scope outer = scope_;
      scope_.in_brackets = true;
      add(std::move(insides));
      scope_.in_brackets = outer.in_brackets;
      scope_.has_marked_members = outer.has_marked_members;
    } else if (!add_request(wholes)) {
      add_field(wholes, 1);
    }
    add_text(Regex::literal(first.text.substr(first.text.size() - 1)));
    return true;
  }

  /// `"GET /index.html HTTP/1.1"`
  bool add_request(const Rows& quoted) {
    static const Regex pattern = parse_regex(formats::find("request-line")->fields().front());
    const auto is_request = [](const Item& item) {
      return matches_whole(pattern, item.text.substr(1, item.text.size() - 2));
    };
    if (!all_start(quoted, is_request)) return false;
    std::ranges::move(parts_of_pattern(pattern), std::back_inserter(parts_));
    said_.clear();
    return true;
  }

  /// The `gate` of `TIMESTAMP gate sshd[12]:`.
  [[nodiscard]] bool is_at_host(const Rows& rows) const {
    const auto has_tag = [](Items row) {
      return row.size() > 2 && row[0].kind != Kind::level && row[1].is_space() &&
             row[2].is_word() && row[2].kind < Kind::number && !is_proper_name(row.first(3)) &&
             text_of(first_word(row.subspan(2))).ends_with(':');
    };
    if (!scope_.in_log || parts_.size() != 2 || said_ != U" " || parts_[0].values.empty())
      return false;
    // In syslog, whose times start with the month, some programs have spaces in their names.
    const bool is_syslog = chars::upper().contains(parts_[0].values[0][0]);
    return is_syslog ? std::ranges::any_of(rows, has_tag) : std::ranges::all_of(rows, has_tag);
  }

  /// Whether a word that every row has would differ in another line.
  [[nodiscard]] bool is_value_anyway(const Rows& rows) const {
    const Item& word = rows[0][0];
    const Text rest = text_of(rows[0].subspan(1));
    if (!word.is_word() || rest.starts_with('=')) return false;
    const bool is_user =
        word.meaning == Meaning::unknown &&
        (follows_user() || (said_.ends_with(U" for ") && rest.starts_with(U" from ")));
    const bool is_code = word.kind == Kind::code &&
                         (chars::digit().contains(word.text[0]) || said_ == U":" ||
                          (is_one_line_ && !chars::word().includes(CharSet::of(word.text))));
    const bool is_level = word.meaning == Meaning::level && said_.ends_with('[') && rest.empty();
    return word.kind >= Kind::number || is_level || is_code || is_user || follows_key() ||
           is_at_host(rows);
  }

  /// A mark or a word.
  bool take_item(Rows& rows) {
    if (all_start(rows, [](const Item& item) { return item.kind == Kind::colour; })) {
      add_text(parse_regex(R"(\x1B\[[\d;]*m)"));
      rows = after_first(std::move(rows));
      return true;
    }
    if (start_same(rows) && !is_value_anyway(rows)) {
      const Item& item = rows[0][0];
      if (scope_.has_members && item.text.find_first_of(U",;") == 0)
        scope_.has_marked_members = true;
      scope_.has_wording = scope_.has_wording || item.kind == Kind::plain;
      add_text(Regex::literal(item.text));
      rows = after_first(std::move(rows));
      return true;
    }
    if (!all_start(rows, std::mem_fn(&Item::is_word))) return false;
    const Rows rests = after_first(rows);
    const bool is_sure = start_alike(rows) && rows[0][0].kind >= Kind::number;
    const bool ends_alike = all_empty(rests) || start_alike(rests);
    const bool may_go_on = scope_.has_marked_members && !all_empty(rests) && !rests[0].empty() &&
                           rests[0][0].is_space() && follows_key();
    const auto is_login = [](const Item& word) {
      return word.meaning == Meaning::unknown && !chars::upper().contains(word.text[0]);
    };
    const bool is_column = (follows_user() && all_start(rows, is_login)) || start_same(rows) ||
                           follows_key() || is_at_host(rows) ||
                           all_start(rows, [](const Item& item) { return !may_start_text(item); });
    if (!is_sure && (!is_column || !ends_alike || may_go_on)) return false;
    const Kind kind = rows[0][0].kind;
    if (is_sure && (kind == Kind::time || kind == Kind::level)) scope_.in_log = true;
    const bool is_host = is_at_host(rows);
    add_field(take_each(rows, first_item));
    if (is_host) parts_.back().name = "host";
    return true;
  }

  static bool may_start_text(const Item& word) {
    return word.kind == Kind::plain && word.meaning != Meaning::level &&
           word.meaning != Meaning::truth && !word.text.starts_with(U"std");
  }

  /// `invalid user pi` beside `root`.
  bool add_remark(const Rows& gaps) {
    Rows words = gaps;
    Rows remarks = take_each(words, [](Items gap) {
      return Items(gap.begin(), std::find_if(gap.rbegin(), gap.rend(), [](const Item& item) {
                                  return item.is_space();
                                }).base());
    });
    if (std::erase_if(remarks, [](Items remark) { return remark.empty(); }) == 0 ||
        remarks.empty() || !are_same(remarks) || spaces_in(remarks[0]) > longest_remark ||
        without_last_space(remarks[0]).empty() ||
        without_last_space(remarks[0]).back().meaning != Meaning::lead) {
      return false;
    }
    parts_.push_back(text_part(Regex::optional(Regex::literal(text_of(remarks[0])))));
    add_field(words);
    return true;
  }

  /// Whether the words of the gaps are so many values, and not a name or a sentence.
  [[nodiscard]] bool are_columns(const Rows& gaps, bool is_tail) const {
    const std::size_t spaces = spaces_in(gaps[0]);
    const auto is_even = [&](Items gap) { return spaces_in(gap) == spaces; };
    const auto is_prose = [](Items gap) {
      return std::ranges::any_of(gap, [](const Item& item) {
        return item.meaning == Meaning::event || item.meaning == Meaning::preposition;
      });
    };
    return spaces > 0 && std::ranges::all_of(gaps, is_even) && !follows_key() &&
           std::ranges::none_of(gaps, is_proper_name) && std::ranges::none_of(gaps, is_prose) &&
           !(is_tail && (scope_.in_log || scope_.in_brackets));
  }

  /// A branch for each first word.
  bool add_forms(const Rows& rows) {
    std::map<Text, Rows> forms;
    for (const Items row : rows) forms[row.empty() ? Text() : row[0].text].push_back(row);
    if (forms.size() < 2 || forms.contains({})) return false;
    Part choice{.regex = Regex::nothing()};
    for (auto& [word, alike] : forms) {
      const bool is_alone = are_same(alike);
      choice.branches.push_back(Aligner(options_, is_alone, scope_).run(std::move(alike)));
    }
    parts_.push_back(std::move(choice));
    return true;
  }

  void add_gaps_that_some_lack(Rows gaps) {
    Rows filled = gaps;
    std::erase_if(filled, [](Items gap) { return gap.empty(); });
    const bool is_text = scope_.options >= deepest_option ||
                         (are_same(filled) && spaces_in(filled[0]) > longest_remark);
    if (is_text && all_start(filled, std::mem_fn(&Item::is_space))) {
      Aligner text(options_, is_one_line_, scope_);
      text.take_space(filled);
      text.add_field(filled);
      parts_.push_back({.regex = Regex(), .branches = {std::move(text.parts_)}});
    } else if (is_text) {
      add_field(gaps);
    } else {
      add_optional(std::move(gaps));
    }
  }

  void take_gap(Rows& rows) {
    Rows gaps(rows.size());
    std::ranges::transform(rows, gaps.begin(), before_next_key);
    if (!follows_key() || all_empty(gaps) || std::ranges::any_of(gaps, spaces_in))
      gaps = gaps_in(rows, scope_.in_log && !scope_.has_wording);
    const bool opens_brackets =
        scope_.in_brackets && !said_.empty() && Text(U"([{<").find(said_.back()) != Text::npos;
    // A thread's name may hold any marks.
    if (opens_brackets && scope_.in_log &&
        std::ranges::any_of(gaps, [](Items gap) { return spaces_in(without_last_space(gap)) > 0; }))
      gaps = rows;
    const bool is_tail = std::ranges::equal(gaps, rows, {}, &Items::size, &Items::size);
    const bool fills_brackets = is_tail && opens_brackets;
    if (std::ranges::any_of(gaps, &Items::empty) && !follows_key() && !fills_brackets)
      return add_gaps_that_some_lack(taken_from(rows, gaps));
    Rows trimmed(gaps.size());
    std::ranges::transform(gaps, trimmed.begin(), without_last_space);
    if (!all_empty(trimmed)) gaps = trimmed;
    if (add_remark(gaps)) return void(taken_from(rows, gaps));
    const bool has_words = std::ranges::any_of(gaps, spaces_in);
    const bool is_named = follows_key() || follows_user() || said_.ends_with(U" for ");
    if (options_.keeps_forms && has_words && !is_named && add_forms(rows))
      return void(taken_from(rows, Rows(rows)));
    add_field(are_columns(gaps, is_tail) ? take_each(rows, first_word) : taken_from(rows, gaps));
  }

  const LayoutOptions& options_;
  bool is_one_line_;
  Scope scope_;
  Parts parts_;
  /// The constant text since the last field.
  std::u32string said_;
};

/// URLs or paths with the same start, and with as many segments.
bool share_route(const std::vector<std::u32string>& lines) {
  if (lines.size() < 2) return false;
  const auto route_of = [](Text line) { return line.substr(0, line.find_first_of(U"?#")); };
  const Text first = route_of(lines[0]);
  const std::size_t scheme = first.find(U"://");
  const std::size_t root = scheme == Text::npos ? 0 : first.find('/', scheme + 3);
  if (root >= first.size() || first[root] != '/') return false;
  const auto segments = std::ranges::count(first, U'/');
  const bool has_segments = first.find('/', root + 1) != Text::npos;
  return (has_segments || first.size() < lines[0].size()) &&
         std::ranges::all_of(lines, [&](Text line) {
           return line.starts_with(first.substr(0, root + 1)) && line.find(' ') == Text::npos &&
                  std::ranges::count(route_of(line), U'/') == segments;
         });
}

/// Nothing if one is too long.
std::vector<std::u32string> decoded(Lines lines) {
  std::vector<std::u32string> texts;
  for (const std::string_view line : lines) {
    if (line.size() > longest_line) return {};
    texts.push_back(decode_utf8(line));
  }
  return texts;
}

Parts aligned(const std::vector<std::u32string>& texts, ItemReader& reader,
              const LayoutOptions& options, Scope scope) {
  std::vector<std::vector<Item>> items(texts.size());
  std::ranges::transform(texts, items.begin(), [&](Text text) { return reader.read(text); });
  const Rows rows(items.begin(), items.end());
  return Aligner(options, are_same(rows), scope).run(rows);
}

}  // namespace

std::optional<Template> layout_reading(Lines lines, bool are_tails, const LayoutOptions& options,
                                       const std::stop_token& stop) {
  ItemReader reader(false);
  const auto reading_of = [&](Lines some) -> std::optional<Template> {
    const std::vector<std::u32string> texts = decoded(some);
    if (texts.empty()) return std::nullopt;
    Parts parts = aligned(texts, reader, options, {.in_log = are_tails});
    close_fields(parts, Regex());
    return Template{std::move(parts)};
  };
  return reading_of_all(lines, first_lines, reading_of, stop);
}

std::optional<Template> route_reading(Lines lines, const std::stop_token& stop) {
  if (lines.size() < 2 || !share_route(decoded(lines.first(2)))) return std::nullopt;
  ItemReader reader(true);
  const auto reading_of = [&](Lines some) -> std::optional<Template> {
    const std::vector<std::u32string> texts = decoded(some);
    if (!share_route(texts)) return std::nullopt;
    Parts parts = aligned(texts, reader, {}, {});
    // A segment ends at a slash, though the last has none after it.
    close_fields(parts, Regex::literal(U"/"));
    return Template{std::move(parts)};
  };
  return reading_of_all(lines, first_lines, reading_of, stop);
}

}  // namespace inferex
