// Each rule guesses what a person would write in place of one node. A guess is kept only if the
// automaton shows that the whole regex still means the same, so a rule need not be sound.
#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/automata/elimination.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

using printing::printed_size;
using printing::through_dfa;
using Kind = Regex::Kind;
using Regexes = std::vector<Regex>;
constexpr std::uint32_t unbounded = Regex::unbounded;

/// What is read off an automaton is hard to read, so it takes this many ways to call for it.
constexpr double hanging_ways = 1e7;
/// In about characters: of a part that is still easy to read, of any rewritten part, and of a regex
/// that is worth the guessing.
constexpr std::size_t short_part_size = 25;
constexpr std::size_t max_part_size = 300;
constexpr std::size_t max_regex_size = 3000;
/// The budget of work: the guesses that are checked, and the states that a check may visit.
constexpr std::size_t max_checks = 48;
constexpr std::size_t max_check_states = 2000;

/// The characters that can stand right before and after a node.
struct Sides {
  CharSet before;
  CharSet after;
};

using Rule = Regexes (*)(const Regex& node, const Sides& sides);

Regex star(Regex body) { return Regex::repeat(std::move(body), 0, unbounded); }
bool is_run(const Regex& regex) { return regex.max() == unbounded && as_class(regex.body()); }

bool is_steep(const Regex& regex) {
  return ways_to_backtrack(regex) >= steep_ways || backtracks_exponentially(regex);
}

/// A last `.*` does not count here, since it takes the rest of any line and so ends the search.
bool hangs(const Regex& regex) {
  const auto parts = factors_of(regex);
  const bool ends_open =
      is_run(parts.back()) && characters_used(parts.back()).includes(chars::dot());
  const Regex fallible = concat_of(parts.first(parts.size() - (ends_open ? 1 : 0)));
  return ways_to_backtrack(fallible) >= hanging_ways || backtracks_exponentially(regex);
}

std::uint32_t one_less(std::uint32_t count) {
  return count == unbounded ? count : std::max(count, 1U) - 1;
}

/// The automaton knows only lines, so its `\s` lacks the line feed and would be spelled out.
Regex with_whole_spaces(const Regex& regex) {
  const CharSet members = regex.members() | CharSet::of('\n');
  const bool has_spaces = members.includes(chars::space()) && !members.contains(0);
  return has_spaces ? Regex::set(members) : map_children(regex, with_whole_spaces);
}

Regex plain(const Regex& regex, std::size_t max_size = max_part_size) {
  if (regex.holds(Kind::boundary) || regex.holds(Kind::capture)) return Regex::nothing();
  return with_whole_spaces(through_dfa(regex, max_size).value_or(Regex::nothing()));
}

/// `\d+(?:,*\d+){0,9}` is `\d+(?:,+\d+){0,9}`: a turn must not start with what the last could
/// take. If turns are required, a condition counts them.
template <bool WithConditions>
Regexes separate_turns(const Regex& node, const Sides& sides) {
  if (node.holds(Kind::capture) || !has_ambiguous_turns(node)) return {};
  const Regex& turn = node.body();
  const auto parts = factors_of(turn);
  const Regex& item = parts.back();
  const auto after_first = [&](const Regex& first, const Regex& rest) {
    return Regex::repeat(Regex::concat({first, rest}), std::min(node.min(), 1U), 1);
  };
  Regexes guesses;
  if (item.kind() == Kind::repeat && !may_be_empty(item)) {
    const Regex start = Regex::set(chars::dot() - first_characters(item));
    Regex apart = plain(Regex::both({turn, Regex::concat({start, any_text()})}));
    if (item.max() != unbounded)
      apart = Regex::either({apart, Regex::repeat(item.body(), item.max(), item.max())});
    const Regex turns = Regex::repeat(apart, 0, node.max());
    guesses = {turns, after_first(turn, Regex::repeat(apart, 0, one_less(node.max())))};
    if (WithConditions) {
      const Regex least = Regex::concat({concat_of(parts.first(parts.size() - 1)),
                                         Regex::repeat(item.body(), item.min(), item.min())});
      const Regex enough =
          Regex::concat({Regex::repeat(least, node.min(), node.min()), any_text()});
      const Regex rest_of_item = Regex::repeat(item.body(), 0, one_less(item.max()));
      guesses = {Regex::both({enough, guesses.back()}),
                 Regex::both({enough, Regex::concat({rest_of_item, turns})})};
    }
  }
  // `(?:xs?){n}` is `x(?:s?x){n-1}s?`, whose turns end with the item.
  const std::size_t optional =
      std::find_if_not(parts.rbegin(), parts.rend(), may_be_empty) - parts.rbegin();
  if (optional == 0 || optional == parts.size()) return guesses;
  const Regex head = concat_of(parts.first(parts.size() - optional));
  const Regex tail = concat_of(parts.last(optional));
  const Regex turned = Regex::repeat(normal_form(Regex::concat({tail, head})), one_less(node.min()),
                                     one_less(node.max()));
  if (turned.kind() != Kind::repeat || may_be_empty(factors_of(turned.body()).back()))
    return guesses;
  Regexes middles = separate_turns<WithConditions>(turned, sides);
  if (is_run(tail) && characters_used(tail).includes(characters_used(head)))
    middles.push_back(turned);
  for (const Regex& middle : middles)
    guesses.push_back(after_first(head, Regex::concat({middle, tail})));
  return guesses;
}

/// `.*,.*` is `[^,]*,.*`, and `.*/\S*` is `.*/[^\s/]*`: a run stops at the nearest separator.
Regexes stop_at_separator(const Regex& node, const Sides& sides) {
  if (!is_run(node)) return {};
  const CharSet members = characters_used(node);
  const Regex least = Regex::repeat(node.body(), node.min(), node.min());
  Regexes guesses{least};
  if (members.intersects(sides.after))
    guesses.push_back(Regex::concat({least, star(Regex::set(members - sides.after))}));
  if (members.intersects(sides.before))
    guesses.push_back(Regex::concat({star(Regex::set(members - sides.before)), least}));
  return guesses;
}

/// Replaces each run, with what lies between it and a later run, by `change` of the two.
template <class Change>
Regexes with_each_gap(const Regex& node, Change change) {
  Regexes guesses;
  const auto parts = factors_of(node);
  for (auto gap = parts.begin(); gap != parts.end(); ++gap) {
    if (!is_run(*gap)) continue;
    const auto end = std::find_if(gap + 1, parts.end(), [&](const Regex& part) {
      return is_run(part) && characters_used(part).includes(characters_used(*gap));
    });
    if (end == gap + 1) continue;
    guesses.push_back(
        Regex::concat({concat_of({parts.begin(), gap}), change(*gap, std::span(gap + 1, end)),
                       concat_of({end, parts.end()})}));
  }
  return guesses;
}

/// In `.*\b[a-z]+\b`, the gap need only pass the words that are not of that kind.
template <bool OnlyIfShort>
Regexes skip_other_words(const Regex& node, const Sides& /*sides*/) {
  return with_each_gap(node, [](const Regex& gap, std::span<const Regex> core) {
    if (core.size() < 3 || core.front() != Regex::boundary() || core.back() != core.front())
      return Regex::nothing();
    const Regex word = concat_of(core.subspan(1, core.size() - 2));
    const Regex any_word = Regex::repeat(Regex::set(chars::word()), 1, unbounded);
    const Regex between = Regex::set(characters_used(gap) - chars::word());
    const Regex other = plain(Regex::both({any_word, Regex::negation(word)}),
                              OnlyIfShort ? short_part_size : max_part_size);
    const Regex others = star(Regex::concat({other, Regex::repeat(between, 1, unbounded)}));
    return Regex::concat({star(between), others, word, core.back()});
  });
}

/// In `.*cat.*`, the first gap need only reach the first "cat".
Regexes stop_at_first_match(const Regex& node, const Sides& /*sides*/) {
  return with_each_gap(node, [](const Regex& gap, std::span<const Regex> core) {
    const Regex any = Regex::concat({gap, concat_of(core)});
    const Regex late = Regex::concat({any, Regex::set(chars::dot()), any_text()});
    return plain(Regex::both({any, Regex::negation(late)}));
  });
}

/// What is read off a deterministic automaton matches each text in one way.
template <bool OnlyIfShort>
Regexes read_off_automaton(const Regex& node, const Sides& /*sides*/) {
  if (!is_steep(node)) return {};
  const std::size_t size =
      OnlyIfShort ? std::min(2 * printed_size(node), max_part_size) : max_part_size;
  if (node.kind() != Kind::repeat) return {plain(node, size)};
  const Regex loop = Regex::repeat(plain(node.body(), size), node.min(), node.max());
  return {has_ambiguous_turns(loop) ? Regex::nothing() : loop, plain(node, size)};
}

/// Applies the rule from the leaves up. `fits` says whether a regex can take the node's place.
Regex apply(Rule rule, const Regex& regex, const Sides& sides,
            const std::function<bool(const Regex&)>& fits) {
  if (!regex.holds(Kind::repeat)) return regex;
  Regexes children(regex.children().begin(), regex.children().end());
  for (std::size_t i = 0; i < children.size(); ++i) {
    Sides inner = sides;
    if (regex.kind() == Kind::concat && i > 0) inner.before = last_characters(children[i - 1]);
    if (regex.kind() == Kind::concat && i + 1 < children.size())
      inner.after = first_characters(children[i + 1]);
    children[i] = apply(rule, children[i], inner, [&](const Regex& guess) {
      Regexes changed = children;
      changed[i] = guess;
      return fits(with_children(regex, std::move(changed)));
    });
  }
  Regex node = with_children(regex, std::move(children));
  for (const Regex& guess : rule(node, sides)) {
    if (guess.kind() != Kind::nothing && guess != node && fits(guess)) return guess;
  }
  return node;
}

}  // namespace

Regex with_safe_loops(const Regex& regex, bool may_add_conditions) {
  if (!is_steep(regex)) return regex;
  if (regex.kind() == Kind::either || regex.kind() == Kind::both ||
      regex.kind() == Kind::negation) {
    return map_children(
        regex, [&](const Regex& child) { return with_safe_loops(child, may_add_conditions); });
  }
  if (printed_size(regex) > max_regex_size) return regex;
  Regex safe = regex;
  std::size_t checks = 0;
  const auto rewrite = [&](Rule rule, bool (*is_needed)(const Regex&)) {
    // Some rules change a sequence in one place at a time.
    for (std::size_t left = factors_of(regex).size(); left > 0 && is_needed(safe); --left) {
      const Regex changed =
          checks >= max_checks ? safe : apply(rule, safe, {}, [&](const Regex& guess) {
            return ++checks <= max_checks && surely_same_language(guess, regex, max_check_states);
          });
      if (std::exchange(safe, changed) == changed) break;
    }
  };
  for (const Rule rule : {separate_turns<false>, stop_at_separator, skip_other_words<true>})
    rewrite(rule, is_steep);
  if (may_add_conditions) rewrite(separate_turns<true>, is_steep);
  rewrite(read_off_automaton<true>, is_steep);
  for (const Rule rule : {skip_other_words<false>, stop_at_first_match, read_off_automaton<false>})
    rewrite(rule, hangs);
  return safe;
}

}  // namespace inferex
