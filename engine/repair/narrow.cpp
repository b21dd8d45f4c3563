// The walk over the parts that a line uses, and the moves on branches, optional parts and counts.
#include <algorithm>

#include "engine/repair/narrower.h"

namespace inferex::repair {
namespace {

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

}  // namespace

void Narrower::run() {
  line_.find_starts();
  for (Alignment& example : examples_) example.find_starts();
  for (const Row& row : moves_.outline.rows) {
    if (row.is_in_lookahead || taken_by({&row, 0, row.items.size()}, line_).empty()) continue;
    const bool is_word = std::ranges::all_of(row.items, &Item::is_character);
    moves_.drop_branch(row, (is_word ? narrowing::listed_word : narrowing::part + support()) +
                                (row.siblings.size() == 2 ? support() : 0));
    for (std::size_t first = 0; first < row.items.size(); ++first) narrow_from(row, first);
  }
}

std::vector<std::u32string_view> Narrower::values_of(const Site& site) const {
  std::vector<std::u32string_view> values;
  for (Alignment& example : examples_) {
    for (const Span span : taken_by(site, example))
      values.push_back(example.line().substr(span.start, span.size()));
  }
  return values;
}

void Narrower::narrow_from(const Row& row, std::size_t first) {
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
    narrow_range(moves_, number, line_.line(), span, values_of(number));
}

/// `\(?a\)?` lets each bracket stand without the other.
void Narrower::pair_brackets(const Site& opener) {
  const Item& open = opener.items()[0];
  const char32_t closer = closer_of(open.atom->character);
  if (closer == 0) return;
  const std::span later = std::span(opener.row->items).subspan(opener.end);
  const auto close = std::ranges::find_if(later, [&](const Item& item) {
    return item.is_character() && item.atom->character == closer && item.counts == open.counts;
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

void Narrower::narrow_optional(const Site& site, std::u32string_view text) {
  const Item& item = site.items()[0];
  pair_brackets(site);
  if (text.empty()) {
    const bool is_plain_group = item.atom->is_group(source::Group::plain) &&
                                item.branches.size() == 1 && item.counts.max == 1;
    moves_.add_with_twins(site, item.span,
                          is_plain_group ? moves_.outline.text_of(item.atom->body().span)
                                         : spell_.counted(item, {1, item.counts.max}),
                          item.counts.max > 1
                              ? narrowing::leading
                              : narrowing::required + (item.shape == Shape::group ? support() : 0));
  } else if (!item.captures && (item.counts.max == 1 || item.shape == Shape::group)) {
    // Without its `.*`, a regex would lose nearly all that it matches.
    moves_.add_with_twins(site, item.span, "",
                          narrowing::part + (item.shape == Shape::group ? 0 : support()));
  }
}

void Narrower::narrow_count(const Item& item, std::uint32_t size) {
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
    if (size < most && size == least)
      offer({size + 1, most},
            count + (2 * less_usual) + (most == Regex::unbounded ? unsupported : 0));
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
  if (shortest == longest)
    offer({shortest, shortest}, count + (is_fixed                   ? 0
                                         : most == Regex::unbounded ? unsupported
                                                                    : less_usual));
  const float base = count + (is_fixed ? less_usual : 0);
  if (size < shortest) {
    offer({shortest, most}, base + (size + 1 == shortest ? 0 : less_usual));
    return offer({size + 1, most}, base + (less_usual / 2));
  }
  const auto* const round = std::ranges::lower_bound(round_counts, longest);
  if (round != round_counts.end() && *round < size) offer({least, *round}, base + (less_usual / 2));
  offer({least, longest}, base + (size == longest + 1 ? 0 : less_usual));
  offer({least, size - 1}, base + (2 * less_usual));
}

void add_narrowings(Moves& moves, std::span<Alignment> lines, std::span<Alignment> examples) {
  moves.narrows = true;
  moves.rest = 0;
  for (Alignment& line : lines.first(std::min(lines.size(), narrowing::most_lines_followed)))
    Narrower(moves, line, examples, lines.size()).run();
  if (lines[0].fit() != Fit::whole) add_anchors(moves, lines[0].fit());
  add_conditions(moves, lines[0], examples);
}

}  // namespace inferex::repair
