#include "engine/english/meaning/regexes.h"

#include <algorithm>

#include "engine/automata/compare.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

CharSet shifted(const CharSet& members, int distance) {
  CharSet result;
  for (const CharSet::Range& range : members.ranges()) {
    result = result | CharSet::range(range.first + distance, range.last + distance);
  }
  return result;
}

CharSet in_case(const CharSet& members, Case wanted) {
  constexpr int to_lower = 'a' - 'A';
  CharSet both = members | shifted(members & chars::upper(), to_lower) |
                 shifted(members & chars::lower(), -to_lower);
  if (wanted == Case::either) return both;
  return both - (wanted == Case::upper ? chars::lower() : chars::upper());
}

Regex whole_word() {
  return Regex::concat({Regex::boundary(), run_of(chars::letter()), Regex::boundary()});
}

// Lines with so many words, and no other letters.
Regex words(Bounds count) {
  const Regex other = Regex::set(chars::dot() - chars::letter());
  const Regex others = Regex::repeat(other, 0, Regex::unbounded);
  const Regex all = separated(whole_word(), Regex::repeat(other, 1, Regex::unbounded),
                              {std::max(count.min, 1U), count.max});
  const Regex line = Regex::concat({others, all, others});
  return count.min == 0 ? Regex::optional(line) : line;
}

Regex times(const Regex& body, std::uint32_t count) { return Regex::repeat(body, count, count); }

}  // namespace

const CharSet& alphanumeric() {
  static const CharSet members = chars::letter() | chars::digit();
  return members;
}

bool can_match(const Regex& regex) {
  return !is_boolean(regex) || narrows(Regex::nothing(), regex);
}

bool narrows(const Regex& condition, const Regex& regex) {
  constexpr std::size_t most_states = 500;
  try {
    return shortest_only_in(regex, condition, most_states).has_value();
  } catch (const LimitError&) {
    return true;
  }
}

Regex without_idle_conditions(const Regex& regex) {
  constexpr std::size_t most_conditions = 4;
  if (regex.kind() != Kind::both || regex.children().size() > most_conditions) return regex;
  for (std::size_t i = regex.children().size(); i-- > 0;) {
    std::vector<Regex> others(regex.children().begin(), regex.children().end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    const Regex rest = Regex::both(std::move(others));
    if (!narrows(regex.children()[i], rest)) return without_idle_conditions(rest);
  }
  return regex;
}

const Regex& any_character() {
  static const Regex regex = Regex::set(chars::dot());
  return regex;
}

const Regex& anything() {
  static const Regex regex = Regex::repeat(any_character(), 0, Regex::unbounded);
  return regex;
}

Regex around(const Regex& sought) { return Regex::concat({anything(), sought, anything()}); }

// A boundary beside a mark, as before the # of a hashtag, would ask for a letter there.
Regex as_word(const Regex& regex) {
  const auto edge = [](const CharSet& there) {
    const bool is_word = there.includes(chars::letter()) && !there.contains('/');
    return is_word || chars::word().includes(there) ? Regex::boundary() : Regex();
  };
  if (regex.holds(Kind::boundary)) return regex;
  return Regex::concat({edge(first_characters(regex)), regex, edge(last_characters(regex))});
}

Regex one_of(const std::vector<Regex>& alternatives) {
  CharSet all;
  for (const Regex& alternative : alternatives) {
    const auto members = as_class(alternative);
    if (!members) return Regex::either(alternatives);
    all = all | *members;
  }
  return Regex::set(std::move(all));
}

Regex all_of(std::vector<Regex> conditions) {
  CharSet common = ~CharSet();
  for (const Regex& condition : conditions) {
    const auto members = as_class(condition);
    if (!members) return Regex::both(std::move(conditions));
    common = common & *members;
  }
  return Regex::set(std::move(common));
}

Regex without(const Regex& regex, const Regex& excluded) {
  const auto members = as_class(regex);
  const auto unwanted = as_class(excluded);
  // Longer text is no exception to a class, so that reading makes no sense.
  if (members) return unwanted ? Regex::set(*members - *unwanted) : Regex::nothing();
  return all_of({regex, Regex::negation(excluded)});
}

Regex in_case(const Regex& regex, Case wanted) {
  if (regex.kind() == Kind::set) return Regex::set(in_case(regex.members(), wanted));
  if (regex.kind() != Kind::literal) {
    return map_children(regex, [&](const Regex& child) { return in_case(child, wanted); });
  }
  std::vector<Regex> letters;
  for (const char32_t c : regex.text())
    letters.push_back(Regex::set(in_case(CharSet::of(c), wanted)));
  return Regex::concat(std::move(letters));
}

Regex fenced(const Regex& regex, const CharSet& marks) {
  if (regex.kind() == Kind::capture) return restricted(regex, ~(marks - alphanumeric()));
  return map_children(regex, [&](const Regex& child) { return fenced(child, marks); });
}

Regex restricted(const Regex& regex, const CharSet& allowed) {
  if (regex.kind() == Kind::set) return Regex::set(regex.members() & allowed);
  if (regex.kind() == Kind::negation) return regex;
  return map_children(regex, [&](const Regex& child) { return restricted(child, allowed); });
}

bool is_run(const Regex& regex) {
  const auto factors = factors_of(regex);
  return factors.size() <= 2 && std::ranges::all_of(factors, [](const Regex& factor) {
           return as_class(factor.kind() == Kind::repeat ? factor.body() : factor).has_value();
         });
}

Regex run_of(const CharSet& members) {
  return Regex::repeat(Regex::set(members), 1, Regex::unbounded);
}

Regex separated(const Regex& part, const Regex& separator, Bounds count) {
  if (count.max == 0) return {};
  const std::uint32_t most_others = count.max == Regex::unbounded ? count.max : count.max - 1;
  const Regex list = Regex::concat({part, Regex::repeat(Regex::concat({separator, part}),
                                                        std::max(count.min, 1U) - 1, most_others)});
  return count.min == 0 ? Regex::optional(list) : list;
}

Regex occurrences(const Regex& sought, Bounds count) {
  const auto members = as_class(sought);
  const Regex filler = members
                           ? Regex::repeat(Regex::set(chars::dot() - *members), 0, Regex::unbounded)
                           : anything();
  const auto at_least = [&](std::uint32_t least) {
    if (least == 1) return around(sought);
    return Regex::concat({times(Regex::concat({filler, sought}), least), anything()});
  };
  if (count.max == Regex::unbounded) return at_least(count.min);
  if (sought == whole_word() && count.max > 0) return words(count);
  if (!members) return all_of({at_least(count.min), Regex::negation(at_least(count.max + 1))});
  return Regex::concat(
      {filler, Regex::repeat(Regex::concat({sought, filler}), count.min, count.max)});
}

}  // namespace inferex::english
