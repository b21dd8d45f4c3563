// A line that must not match is taken as a rule: it shows a character, a length, a number or a
// branch that the regex should never have allowed. The rule is put where the line uses that.
#include <algorithm>
#include <array>

#include "engine/repair/moves.h"

namespace inferex::repair {
namespace {

namespace narrowing {
constexpr float bare_dot = 2;
constexpr float anchors = 3.5F;
constexpr float separators_between = 3.2F;
constexpr float mark = 3.6F;
constexpr float leading = 3.8F;
constexpr float listed_word = 3.5F;
constexpr float kind = 4.4F;
constexpr float count = 4.4F;
constexpr float required = 4.6F;
constexpr float part = 5;
constexpr float condition = 6.5F;
constexpr float one_character = 8;
constexpr float less_usual = 0.8F;
/// For a rule that no example bears out.
constexpr float unsupported = 2.2F;
constexpr std::size_t most_takes = 4;
constexpr std::size_t shortest_forbidden_word = 3;
}  // namespace narrowing

constexpr auto round_counts =
    std::to_array<std::uint32_t>({8, 10, 16, 20, 30, 32, 40, 50, 64, 100, 128, 255});

const CharSet& ascii_marks() {
  static const CharSet marks = CharSet::range(' ', '~') - chars::letter() - chars::digit();
  return marks;
}

/// What the site takes from a line that matches. If that is open, the greediest ways.
std::vector<Span> taken_by(const Site& site, Alignment& line) {
  std::vector<Span> spans;
  const std::span rest = line.rest(*site.row, site.end);
  const std::vector<std::size_t> starts = line.starts(*site.row, site.first);
  for (const std::size_t start : starts) {
    if (line.rest(*site.row, site.first)[start] > 0) continue;
    if (!spans.empty() && start <= spans.back().end) continue;
    std::vector<std::size_t> ends = line.ends(site, start);
    std::erase_if(ends, [&](std::size_t end) { return rest[end] > 0; });
    if (ends.empty()) continue;
    spans.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(ends.back())});
    if (spans.size() == narrowing::most_takes) break;
  }
  return spans;
}

/// Whether the mark joins words wherever it stands, as in a name or an address.
bool is_ordinary(std::u32string_view text, char32_t mark) {
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && !ascii_marks().contains(text[at]);
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == mark && !(is_word(at - 1) && is_word(at + 1))) return false;
  }
  return mark == '.' || mark == '-' || mark == '_' || mark == '/';
}

class Narrower {
 public:
  Narrower(Moves& moves, Alignment& line, std::span<Alignment> examples, std::size_t wrong_lines)
      : moves_(moves),
        spell_(moves.spell),
        line_(line),
        examples_(examples),
        wrong_lines_(wrong_lines) {}

  void run(Fit fit) {
    line_.find_starts();
    for (Alignment& example : examples_) example.find_starts();
    for (const Row& row : moves_.outline.rows) {
      if (row.is_in_lookahead || taken_by({&row, 0, row.items.size()}, line_).empty()) continue;
      const bool is_word = std::ranges::all_of(row.items, &Item::is_character);
      moves_.drop_branch(row, (is_word ? narrowing::listed_word : narrowing::part + support()) +
                                  (row.siblings.size() == 2 ? support() : 0));
      for (std::size_t first = 0; first < row.items.size(); ++first) narrow_from(row, first);
    }
    if (fit != Fit::whole) anchor(fit);
    if (spell_.has_lookahead()) add_conditions(fit);
  }

 private:
  [[nodiscard]] float support() const { return examples_.empty() ? narrowing::unsupported : 0; }

  [[nodiscard]] std::vector<std::u32string_view> values_of(const Site& site) const {
    std::vector<std::u32string_view> values;
    for (Alignment& example : examples_) {
      for (const Span span : taken_by(site, example))
        values.push_back(example.line().substr(span.start, span.size()));
    }
    return values;
  }

  void narrow_from(const Row& row, std::size_t first) {
    const Item& item = row.items[first];
    const Site one{&row, first, first + 1};
    for (const Span span : item.takes_text() ? taken_by(one, line_) : std::vector<Span>()) {
      const std::u32string_view text = line_.line().substr(span.start, span.size());
      if (item.counts.min == 0) narrow_optional(one, text);
      if (item.shape == Shape::group && item.counts.max > 1 && item.counts.min <= 1)
        moves_.add(item.span, spell_.counted(item, {item.counts.min, 1}),
                   narrowing::part + support());
      if (item.shape != Shape::characters || text.empty()) continue;
      values_ = values_of(one);
      used_ = {};
      for (const std::u32string_view value : values_) used_ = used_ | CharSet::of(value);
      narrow_count(item, static_cast<std::uint32_t>(text.size()));
      if (item.is_character()) continue;
      narrow_class(one, text);
      if (item.counts.max > 1) narrow_ends(item, text);
    }
    const auto is_numeric = [&](std::size_t at) {
      return at < row.items.size() && takes_digits(moves_.outline, row.items[at]);
    };
    if (!is_numeric(first) || (first > 0 && is_numeric(first - 1))) return;
    Site number{&row, first, first};
    while (is_numeric(number.end)) ++number.end;
    for (const Span span : taken_by(number, line_))
      narrow_range(moves_, number, line_.line(), span);
  }

  /// `\(?a\)?` lets each bracket stand without the other.
  void pair_brackets(const Site& opener) {
    const Item& open = opener.items()[0];
    const std::size_t kind = open.is_character()
                                 ? std::u32string_view(U"([{<\"'").find(open.atom->character)
                                 : std::u32string_view::npos;
    if (kind == std::u32string_view::npos) return;
    const std::span later = std::span(opener.row->items).subspan(opener.end);
    const auto close = std::ranges::find_if(later, [&](const Item& item) {
      return item.is_character() && item.atom->character == U")]}>\"'"[kind] &&
             item.counts == open.counts;
    });
    const Site inner{opener.row, opener.end,
                     opener.end + static_cast<std::size_t>(close - later.begin())};
    if (close == later.end() || inner.items().empty() || inner.captures()) return;
    const std::string text = moves_.text_of(inner);
    moves_.add({open.span.start, close->span.end},
               spell_.group(spell_.counted(open, {1, 1}) + text + spell_.counted(*close, {1, 1}) +
                            spell_.bar() + text),
               narrowing::bare_dot);
  }

  void narrow_optional(const Site& site, std::u32string_view text) {
    const Item& item = site.items()[0];
    pair_brackets(site);
    if (text.empty()) {
      const bool is_plain_group = item.atom->is_group(source::Group::plain) &&
                                  item.branches.size() == 1 && item.counts.max == 1;
      moves_.add_with_twins(
          site, item.span,
          is_plain_group ? moves_.outline.text_of(item.atom->body().span)
                         : spell_.counted(item, {1, item.counts.max}),
          item.counts.max > 1 ? narrowing::leading
                              : narrowing::required + (item.shape == Shape::group ? support() : 0));
    } else if (!item.captures && (item.counts.max == 1 || item.shape == Shape::group)) {
      // Without its `.*`, a regex would lose nearly all that it matches.
      moves_.add_with_twins(site, item.span, "", narrowing::part);
    }
  }

  void narrow_count(const Item& item, std::uint32_t size) {
    using namespace narrowing;
    const auto [least, most] = item.counts;
    const auto offer = [&](Bounds counts, float price) {
      if (counts.min <= counts.max && counts.max > 0)
        moves_.add(item.span, spell_.counted(item, counts), price);
    };
    const auto length = [](std::u32string_view value) {
      return static_cast<std::uint32_t>(value.size());
    };
    if (values_.empty()) {
      // Without examples, only a length at either end of the count is telling.
      if (size > least && size == most) offer({least, size - 1}, count + less_usual);
      if (size < most && size == least) offer({size + 1, most}, count + (2 * less_usual));
      return;
    }
    const std::uint32_t shortest = length(std::ranges::min(values_, {}, length));
    const std::uint32_t longest = length(std::ranges::max(values_, {}, length));
    if (size >= shortest && size <= longest) return;
    // Words are as long as they happen to be.
    const bool is_word = item.atom->members.includes(chars::lower()) && most == Regex::unbounded &&
                         size < 2 * longest && 2 * size > shortest;
    if (is_word && values_.size() <= 2) return;
    const bool is_fixed = shortest == longest && values_.size() > 1;
    if (shortest == longest) offer({shortest, shortest}, count + (is_fixed ? 0 : less_usual));
    const float base = count + (is_fixed ? less_usual : 0);
    if (size < shortest) {
      offer({shortest, most}, base + (size + 1 == shortest ? 0 : less_usual));
      return offer({size + 1, most}, base + (less_usual / 2));
    }
    const auto* const round = std::ranges::lower_bound(round_counts, longest);
    if (round != round_counts.end() && *round < size)
      offer({least, *round}, base + (less_usual / 2));
    offer({least, longest}, base + (size == longest + 1 ? 0 : less_usual));
    offer({least, size - 1}, base + (2 * less_usual));
  }

  void narrow_class(const Site& site, std::u32string_view text) {
    using namespace narrowing;
    const Item& item = site.items()[0];
    const CharSet& members = item.atom->members;
    const CharSet odd = CharSet::of(text) - used_;
    const auto remove = [&](const CharSet& removed, float price) {
      moves_.add_with_twins(site, item.atom->span, spell_.without(*item.atom, removed), price);
    };
    const bool is_broad = item.atom->negated || item.atom->named == source::Named::any;
    if (is_broad && !item.atom->negated && !item.is_counted() && text != U".")
      moves_.add_with_twins(site, item.span, spell_.literal(U"."), bare_dot);
    const float unseen = values_.empty() ? unsupported : 0;
    // That several lines share a common mark is no sign that it is their fault.
    const float doubt = unsupported * (values_.empty() ? static_cast<float>(wrong_lines_) : 1);
    const bool has_holes = (members & chars::upper()).ranges().size() > 1 ||
                           (members & chars::lower()).ranges().size() > 1;
    for (const CharSet::Range range : odd.ranges()) {
      for (char32_t c = range.first; c <= range.last; ++c) {
        const bool is_mark =
            kind_of(c) == CharacterKind::mark || kind_of(c) == CharacterKind::space;
        const bool is_at_bound =
            item.counts.max == 1 && is_digits(item) && (c == '0' || !members.contains(c + 1));
        if (!is_mark && !is_at_bound && !has_holes && item.counts.max > 1) continue;
        // A mark that was listed on purpose is more likely wrong only where it stands.
        const bool is_misplaced = !is_broad && text.size() > 1 &&
                                  (text.front() == c || text.back() == c ||
                                   text.find(std::u32string(2, c)) != std::u32string_view::npos);
        remove(CharSet::of(c), is_mark ? mark + (is_separator(item) ? less_usual : 0) +
                                             (is_misplaced || is_ordinary(text, c) ? doubt : 0)
                               : is_at_bound ? kind + (c == '0' ? 0 : unsupported)
                               : has_holes   ? condition
                                             : one_character);
      }
    }
    // `[A-z]` and `[+-=]` take marks that nobody meant.
    if (!is_broad && odd.intersects(ascii_marks()) && members.intersects(chars::letter()) &&
        (!values_.empty() || members.includes(CharSet::range('[', '`'))))
      remove((members & ascii_marks()) - used_,
             mark + ((members & ascii_marks()) == CharSet::range('[', '`') ? -less_usual
                                                                           : less_usual));
    for (const CharSet* group :
         {&chars::lower(), &chars::upper(), &chars::digit(), &chars::letter()}) {
      if (!odd.intersects(*group) || used_.intersects(*group)) continue;
      // One word says nothing against small letters, unless they stand among capitals.
      const bool is_among_capitals =
          group == &chars::lower() && std::ranges::count(text, CharacterKind::capital, kind_of) > 1;
      if (values_.empty() && (is_broad || (group->includes(chars::lower()) && !is_among_capitals)))
        continue;
      remove(*group, kind + unseen + (is_broad ? unsupported : 0) +
                         (group == &chars::letter() ? -less_usual / 2 : 0));
    }
    if (!chars::ascii().includes(odd) && chars::ascii().includes(used_) && !is_broad)
      moves_.add_with_twins(site, item.atom->span, spell_.set(members & chars::ascii()), mark);
    if (values_.empty() || !chars::ascii().includes(used_)) return;
    CharSet kinds = used_;
    for (const CharSet* group : {&chars::lower(), &chars::upper(), &chars::digit()}) {
      if (used_.intersects(*group)) kinds = kinds | *group;
    }
    if (!kinds.includes(odd))
      moves_.add(item.atom->span, spell_.set(kinds & members),
                 kind + less_usual + (values_.size() > 2 ? 0 : unsupported));
  }

  /// Rules about a run's first and last character, and about what stands between its words.
  void narrow_ends(const Item& item, std::u32string_view text) {
    using namespace narrowing;
    const CharSet& members = item.atom->members;
    const auto [least, most] = item.counts;
    const std::string others = spell_.counted(
        item, {least - std::min(least, 1U), most == Regex::unbounded ? most : most - 1});
    const auto offer = [&](const std::string& run, float price) {
      moves_.add(item.span, least == 0 ? spell_.group(run) + spell_.count({0, 1}) : run, price);
    };
    const auto starts_none = [&](const CharSet& set) {
      return std::ranges::none_of(values_, [&](std::u32string_view value) {
        return !value.empty() && set.contains(value[0]);
      });
    };
    if (is_digits(item) && text[0] == '0' && members.includes(chars::digit())) {
      const std::string run = spell_.set(CharSet::range('1', '9')) + others;
      const bool keeps_zero = least <= 1 && text.size() > 1;
      // In a date or a time, numbers are padded. And 0 alone is seldom what was wrong.
      const bool is_padded = least == 2 && most == 2 && line_.line().size() > text.size();
      offer(run,
            leading + (keeps_zero ? less_usual : 0) +
                (is_padded || (text.size() == 1 && line_.line().size() > 1) ? unsupported : 0));
      if (keeps_zero)
        offer(least == 0 ? '0' + spell_.bar() + run : spell_.group('0' + spell_.bar() + run),
              leading);
    }
    const CharSet marks = members & ascii_marks();
    if (is_digits(item) || is_separator(item)) return;
    for (const CharSet& first :
         {marks.contains(text[0]) ? marks : chars::digit() | marks, chars::lower()}) {
      const bool is_telling = first.contains(text[0]) && starts_none(first) &&
                              (first != chars::lower() || !values_.empty());
      const auto head = is_telling ? spell_.without(*item.atom, first & members) : std::nullopt;
      if (head && marks.size() < chars::digit().size()) offer(*head + others, leading);
    }
    const auto word = marks.empty() || marks.size() >= chars::digit().size()
                          ? std::nullopt
                          : spell_.without(*item.atom, marks);
    if (!word) return;
    if (marks.contains(text.back())) offer(others + *word, leading);
    const bool is_doubled = std::ranges::adjacent_find(text, [&](char32_t a, char32_t b) {
                              return marks.contains(a) && marks.contains(b);
                            }) != text.end();
    if (most == Regex::unbounded && least <= 1 &&
        (is_doubled || marks.contains(text[0]) || marks.contains(text.back()))) {
      const std::string run = *word + spell_.count({1, most});
      offer(run + spell_.group(spell_.set(marks) + run) + '*',
            separators_between + (is_doubled ? 0 : less_usual));
    }
  }

  /// A search finds its match inside a longer line, or an anchor binds only one branch.
  void anchor(Fit fit) {
    const Outline& outline = moves_.outline;
    const Site first = body_of(outline.rows[outline.branches.front()]);
    const Site last = body_of(outline.rows[outline.branches.back()]);
    const Span body{first.span().start, last.span().end};
    const auto is_anchor = [](const Item& item) { return item.shape == Shape::anchor; };
    const bool has_start =
        fit == Fit::prefix ||
        std::ranges::any_of(std::span(first.row->items).first(first.first), is_anchor);
    const bool has_end = last.end < last.row->items.size();
    std::string text = outline.text_of(body);
    if (outline.branches.size() > 1) text = spell_.group(text);
    const auto offer = [&](const std::string& start, const std::string& end, float price) {
      moves_.add(body, (has_start ? "" : start) + text + (has_end ? "" : end), price);
    };
    // A regex with one anchor has most likely lost the other. One with none may be meant for a
    // search.
    const bool lacks_both = !has_start && !has_end;
    offer(spell_.start(), spell_.end(),
          narrowing::anchors + (lacks_both ? 0 : -narrowing::less_usual));
    offer(spell_.boundary(true), spell_.boundary(false),
          narrowing::anchors + (lacks_both ? -narrowing::less_usual / 2 : 0));
    if (!lacks_both) return;
    offer(spell_.start(), "", narrowing::anchors + narrowing::less_usual);
    offer("", spell_.end(), narrowing::anchors + narrowing::less_usual);
  }

  /// Rules about the whole line, as a lookahead at its start.
  void add_conditions(Fit fit) {
    using namespace narrowing;
    const Outline& outline = moves_.outline;
    const Site body = body_of(outline.rows[outline.branches[0]]);
    if (outline.branches.size() > 1 || (fit == Fit::anywhere && body.first == 0)) return;
    const auto require = [&](const std::string& rule, bool negated, float price) {
      moves_.add({body.span().start, body.span().start}, spell_.ahead(rule, negated), price);
    };
    const std::u32string_view line = line_.line();
    const auto all = [&](auto holds) {
      return std::ranges::all_of(examples_,
                                 [&](const Alignment& example) { return holds(example.line()); });
    };
    if (line.find_first_not_of(U"0.,") == std::u32string_view::npos)
      require(spell_.set(CharSet::of(line)) + '*' + spell_.end(), true, required);
    for (const CharSet* needed :
         {&chars::digit(), &chars::upper(), &chars::lower(), &chars::letter()}) {
      const auto has = [&](std::u32string_view text) {
        return CharSet::of(text).intersects(*needed);
      };
      if (!has(line) && all(has))
        require(".*" + spell_.set(*needed), false,
                condition + (examples_.size() > 1 ? 0 : unsupported));
    }
    std::size_t longest = 0;
    for (const Alignment& example : examples_) longest = std::max(longest, example.line().size());
    const auto* const round = std::ranges::lower_bound(round_counts, longest);
    if (longest > 0 && round != round_counts.end() && *round < line.size())
      require('.' + spell_.count({1, *round}) + spell_.end(), false, condition);
    for (std::size_t at = 0, end = 1; at < line.size(); at = end++) {
      while (end < line.size() &&
             (continues_token(line[end - 1], line[end]) || line[end] == line[at]))
        ++end;
      const std::u32string_view token = line.substr(at, end - at);
      const bool is_doubled = kind_of(token[0]) >= CharacterKind::space && token.size() > 1;
      if (kind_of(token[0]) == CharacterKind::digit ||
          (!is_doubled && token.size() < shortest_forbidden_word))
        continue;
      if (!all([&](std::u32string_view text) {
            return text.find(token) == std::u32string_view::npos;
          }) ||
          token == line)
        continue;
      const bool is_constant = outline.source.text.find(token) != std::u32string::npos;
      if (!is_constant)
        require(".*" + spell_.literal(is_doubled ? token.substr(0, 2) : token), true,
                is_doubled ? required : one_character + support());
    }
  }

  Moves& moves_;
  const Spelling& spell_;
  Alignment& line_;
  std::span<Alignment> examples_;
  std::size_t wrong_lines_;
  /// What the examples have at the item that is being looked at.
  std::vector<std::u32string_view> values_;
  CharSet used_;
};

}  // namespace

void add_narrowings(Moves& moves, std::span<Alignment> lines, std::span<Alignment> examples) {
  moves.narrows = true;
  moves.rest = 0;
  Narrower(moves, lines[0], examples, lines.size()).run(lines[0].fit());
}

}  // namespace inferex::repair
