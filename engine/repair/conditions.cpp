// Rules about the whole line, which stand outside the parts of the regex.
#include <algorithm>
#include <array>

#include "engine/repair/calendar.h"
#include "engine/repair/narrower.h"

namespace inferex::repair {
namespace {

/// Words that set some files or names apart from the rest of their kind.
constexpr auto qualifiers = std::to_array<std::u32string_view>(
    {U"backup",  U"bak",       U"build",    U"cache", U"debug", U"dev",     U"dist",  U"draft",
     U"example", U"generated", U"internal", U"mock",  U"mocks", U"modules", U"old",   U"private",
     U"spec",    U"staging",   U"temp",     U"test",  U"tests", U"tmp",     U"vendor"});

/// The word with the marks around it, if it is one of those, or a first extension as in `a.min.js`.
std::optional<std::u32string_view> qualifier_at(std::u32string_view line, std::size_t start,
                                                std::size_t end) {
  const std::u32string_view word = line.substr(start, end - start);
  if (kind_of(word[0]) != CharacterKind::small) return std::nullopt;
  const bool is_extension = start > 1 && line.find('.', line.rfind('/') + 1) == start - 1 &&
                            line.rfind('.') == end && line.find('@') == std::u32string_view::npos &&
                            !line.starts_with(U"www.");
  if (!is_extension && std::ranges::find(qualifiers, word) == qualifiers.end()) return std::nullopt;
  const std::size_t first = start - (start > 0 ? 1 : 0);
  return line.substr(first, end + 1 - first);
}

bool starts_with_anything(const Site& body) {
  return !body.items().empty() && body.items()[0].atom->named == source::Named::any &&
         body.items()[0].counts.max == Regex::unbounded;
}

}  // namespace

void add_anchors(Moves& moves, Fit fit) {
  const Outline& outline = moves.outline;
  const Site first = body_of(outline.rows[outline.branches.front()]);
  const Site last = body_of(outline.rows[outline.branches.back()]);
  const Span body{first.span().start, last.span().end};
  const auto is_anchor = [](const Item& item) { return item.shape == Shape::anchor; };
  const bool has_start =
      fit == Fit::prefix ||
      std::ranges::any_of(std::span(first.row->items).first(first.first), is_anchor);
  const bool has_end = last.end < last.row->items.size();
  std::string text = outline.text_of(body);
  if (outline.branches.size() > 1) text = moves.spell.group(text);
  const auto offer = [&](const std::string& start, const std::string& end, float price) {
    moves.add(body, (has_start ? "" : start) + text + (has_end ? "" : end), price);
  };
  // A regex with one anchor has most likely lost the other. One with none may be meant for a
  // search.
  const bool lacks_both = !has_start && !has_end;
  // But `\.js$` is about how lines end.
  if (!has_start && has_end && !first.items().empty() && is_separator(first.items()[0]) &&
      first.items()[0].counts.min > 0)
    return;
  offer(moves.spell.start(), moves.spell.end(),
        narrowing::anchors + (lacks_both ? 0 : -narrowing::less_usual));
  offer(moves.spell.boundary(true), moves.spell.boundary(false),
        narrowing::anchors + (lacks_both ? -narrowing::less_usual / 2 : 0));
  if (!lacks_both) return;
  offer(moves.spell.start(), "", narrowing::anchors + narrowing::less_usual);
  offer("", moves.spell.end(), narrowing::anchors + narrowing::less_usual);
}

void add_conditions(Moves& moves, const Alignment& wrong, std::span<const Alignment> examples) {
  using namespace narrowing;
  const Outline& outline = moves.outline;
  const Site body = body_of(outline.rows[outline.branches[0]]);
  if (outline.branches.size() > 1 || !moves.spell.has_lookahead()) return;
  // A search could start after what is forbidden.
  const std::string start =
      wrong.fit() == Fit::anywhere && body.first == 0 ? moves.spell.start() : "";
  const bool can_anchor = start.empty() || starts_with_anything(body);
  const auto require = [&](const std::string& rule, bool negated, float price) {
    if (can_anchor)
      moves.add({body.span().start, body.span().start}, start + moves.spell.ahead(rule, negated),
                price);
  };
  const std::u32string_view line = wrong.line();
  const auto all = [&](auto holds) {
    return std::ranges::all_of(examples,
                               [&](const Alignment& example) { return holds(example.line()); });
  };
  if (line.find_first_not_of(U"0.,") == std::u32string_view::npos)
    require(moves.spell.set(CharSet::of(line)) + '*' + moves.spell.end(), true, required);
  const bool has_rules = std::ranges::count(body.row->items, Shape::ahead, &Item::shape) > 0;
  for (const CharSet* needed :
       {&chars::digit(), &chars::upper(), &chars::lower(), &chars::letter()}) {
    const auto has = [&](std::u32string_view text) {
      return CharSet::of(text).intersects(*needed);
    };
    if (!has(line) && all(has))
      require(".*" + moves.spell.set(*needed), false,
              has_rules ? required : condition + (examples.size() > 1 ? 0 : unsupported));
  }
  if (const auto rule = impossible_days(moves.spell, line)) require(*rule, true, calendar);
  std::size_t longest = 0;
  for (const Alignment& example : examples) longest = std::max(longest, example.line().size());
  const auto* const round = std::ranges::lower_bound(round_counts, longest);
  if (longest > 0 && round != round_counts.end() && *round < line.size())
    require('.' + moves.spell.count({1, *round}) + moves.spell.end(), false, condition);
  for (std::size_t at = 0, end = 1; at < line.size(); at = end++) {
    while (end < line.size() &&
           (continues_token(line[end - 1], line[end]) || line[end] == line[at]))
      ++end;
    const std::u32string_view token = line.substr(at, end - at);
    const bool is_doubled = kind_of(token[0]) >= CharacterKind::space && token.size() > 1;
    if (kind_of(token[0]) == CharacterKind::digit ||
        (!is_doubled && token.size() < shortest_forbidden_word && !qualifier_at(line, at, end)))
      continue;
    if (!all([&](std::u32string_view text) {
          return text.find(qualifier_at(line, at, end).value_or(token)) ==
                 std::u32string_view::npos;
        }) ||
        token == line)
      continue;
    const bool is_constant =
        token.size() > 1 && outline.source.text.find(token) != std::u32string::npos;
    if (is_constant) continue;
    if (const auto marked = qualifier_at(line, at, end)) {
      const std::string rule = (at == 0 ? "" : ".*") + moves.spell.literal(*marked);
      require(rule, true, qualifier);
      // Before an ending such as `\.js$`, a search has nothing that a lookahead could stand on.
      if (!can_anchor)
        moves.add({body.span().start, body.span().start},
                  start + moves.spell.ahead(rule, true) + ".*", qualifier + less_usual);
    }
    require(".*" + moves.spell.literal(is_doubled ? token.substr(0, 2) : token), true,
            is_doubled ? required : one_character + (examples.empty() ? unsupported : 0));
  }
}

}  // namespace inferex::repair
