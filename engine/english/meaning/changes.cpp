// The changes that a description makes to a format, beyond choosing among its variants.
#include <algorithm>
#include <array>

#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/regex/numbers.h"
#include "engine/regex/offsets.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

enum class Presence : std::uint8_t { absent, optional, required };

// Replaces the literal characters of `from`, and the classes that hold nothing but punctuation.
Regex swapped(const Regex& regex, const CharSet& from, const Regex& to) {
  if (regex.kind() == Kind::literal) {
    std::vector<Regex> parts;
    for (const char32_t c : regex.text())
      parts.push_back(from.contains(c) ? to : Regex::literal({&c, 1}));
    return Regex::concat(std::move(parts));
  }
  const auto members = as_class(is_optional(regex) ? regex.body() : regex);
  if (members && members->intersects(from)) {
    if (!members->intersects(alphanumeric())) return to;
    return to == Regex() && !is_optional(regex) ? Regex::set(*members - from) : Regex::nothing();
  }
  return map_children(regex, [&](const Regex& child) { return swapped(child, from, to); });
}

Regex present(const Regex& part, Presence presence) {
  if (presence == Presence::absent) return {};
  return presence == Presence::optional ? Regex::optional(part) : part;
}

bool is_kind_of(const Regex& marked, const Regex& part) {
  return part.kind() != Kind::empty && !may_be_empty(marked) &&
         first_characters(part).includes(first_characters(marked)) &&
         !narrows(part, unmarked(marked));
}

// Finds the part among the optional pieces.
std::optional<Regex> with_option(const Regex& marked, const Regex& part, Presence presence) {
  if (is_optional(marked) && is_kind_of(marked.body(), part))
    return present(marked.body(), presence);
  std::vector<Regex> children(marked.children().begin(), marked.children().end());
  if (marked.kind() != Kind::concat && marked.kind() != Kind::capture) return std::nullopt;
  for (Regex& child : children) {
    if (const auto found = with_option(child, part, presence)) {
      child = *found;
      return with_children(marked, std::move(children));
    }
  }
  return std::nullopt;
}

// A format may have the part already, as a piece of its own or among the text that it allows.
Regex with_affix(const Regex& marked, const Regex& part, bool is_prefix, Presence presence) {
  const auto attached = [&](const Regex& rest, const Regex& end) {
    return is_prefix ? Regex::concat({end, rest}) : Regex::concat({rest, end});
  };
  // Without a mark of its own, a part could be mistaken for any other.
  const bool is_distinct =
      part.kind() == Kind::literal || !alphanumeric().includes(characters_used(part));
  if (!is_distinct && factors_of(marked).back() != Regex::optional(part))
    return attached(marked, present(part, presence));
  if (auto found = with_option(marked, part, presence)) return *found;
  std::vector<Regex> factors;
  for (const Regex& factor : factors_of(marked)) {
    if (factor.kind() != Kind::literal) factors.push_back(factor);
    for (const char32_t c : factor.text()) factors.push_back(Regex::literal({&c, 1}));
  }
  // An area code comes after the optional country code.
  const auto first = is_prefix ? std::ranges::find_if_not(factors, is_optional) : factors.begin();
  const std::span<const Regex> all(first, factors.end());
  for (std::size_t length = all.size(); length-- > 1;) {
    const Regex end = concat_of(is_prefix ? all.first(length) : all.last(length));
    const Regex rest = concat_of(is_prefix ? all.subspan(length) : all.first(all.size() - length));
    // The seconds of a time look like its minutes.
    if (is_kind_of(end, part) &&
        (is_prefix || !characters_used(end).contains(':') || characters_used(rest).contains(':')))
      return Regex::concat(
          {concat_of({factors.begin(), first}), attached(rest, present(end, presence))});
  }
  const Regex plain = unmarked(marked), with_it = attached(anything(), part);
  if (!can_match(Regex::both({plain, attached(plain, part)})))
    return attached(marked, present(part, presence));
  if (presence == Presence::optional) return marked;
  return all_of({marked, presence == Presence::required ? with_it : Regex::negation(with_it)});
}

// Numbers of up to two digits are read off one by one, as a format may pad them already.
Regex without_padding(const Regex& numbers) {
  constexpr int first_too_long = 100;
  if (length_bounds(numbers).max > 2) return numbers;
  std::vector<std::string> values;
  for (int value = 0; value < first_too_long; ++value) {
    const std::string digits = std::to_string(value);
    if (matches_whole(numbers, decode_utf8(digits)) ||
        matches_whole(numbers, decode_utf8('0' + digits)))
      values.push_back(digits);
  }
  const bool is_range = values.size() > 1 &&
                        std::stoi(values.back()) - std::stoi(values[0]) + 1 == std::ssize(values);
  return is_range ? numbers_between(values[0], values.back()) : numbers;
}

// Gives each range of numbers its leading zeros, up to the width of the longest.
Regex padded(const Regex& marked, Presence zeros, std::uint32_t width) {
  const auto pad = [&](const Regex& child) { return padded(child, zeros, width); };
  if (marked.kind() != Kind::either || !chars::digit().includes(characters_used(marked)))
    return map_children(marked, pad);
  const Regex numbers = without_padding(unmarked(marked));
  if (numbers.kind() != Kind::either) return marked;
  const std::uint32_t widest = std::max(width, length_bounds(numbers).max);
  return map_children(numbers, [&](const Regex& branch) {
    const Bounds length = length_bounds(branch);
    if (zeros == Presence::absent || length.min != length.max || widest == Regex::unbounded)
      return branch;
    const std::uint32_t missing = widest - length.max;
    return Regex::concat(
        {Regex::repeat(Regex::literal(U"0"), zeros == Presence::required ? missing : 0, missing),
         branch});
  });
}

Regex within_range(const Regex& marked, TermId range, Denoter& denoter) {
  const Term term = denoter.terms()[range];
  const std::string_view low = denoter.text_of(term.first), high = denoter.text_of(term.second);
  const auto fraction = part_of(marked, "fraction");
  if (!fraction) {
    if (!chars::digit().includes(characters_used(marked))) return Regex::nothing();
    return high.empty() ? all_of({marked, denoter.regex_of(range)}) : denoter.regex_of(range);
  }
  const Regex places = unmarked(*fraction);
  Regex size = decimals_between(low, high, places);
  // Below 100 is up to 99.99. The bound of "above 5" is not so easily moved.
  if (low.empty() || high.empty()) {
    if (low.empty() && places != Regex()) return Regex::nothing();
    size = Regex::concat({denoter.regex_of(range), places});
  }
  const bool has_own_sign =
      low.starts_with('-') || part_of(marked, "sign") == Regex::optional(Regex::literal(U"-"));
  return with_part(has_own_sign ? with_part(marked, "sign", {}) : marked, "size",
                   Regex::concat({Regex::capture("zeros", {}), size}));
}

// Text that was spelled out keeps its case, if there are classes to change.
Regex with_case(const Regex& marked, Case wanted) {
  const auto of_classes = [&](const Regex& regex, const auto& of_child) -> Regex {
    if (regex.kind() == Kind::set) return in_case(regex, wanted);
    return map_children(regex, [&](const Regex& child) { return of_child(child, of_child); });
  };
  const Regex classes = of_classes(marked, of_classes);
  return wanted != Case::either && classes != marked ? classes : in_case(marked, wanted);
}

}  // namespace

Regex changed(const Regex& marked, TermId change, Denoter& denoter) {
  const Terms& terms = denoter.terms();
  const Term term = terms[change];
  const auto regex_of = [&](TermId id) {
    return id == Terms::none ? Regex() : denoter.regex_of(id);
  };
  switch (term.op) {
    case Op::wish:
    case Op::usually:
    case Op::checked:
    case Op::example:
      return marked;
    case Op::part: {
      const std::string name = to_lower(denoter.text_of(term.first));
      return part_of(marked, name) ? with_part(marked, name, regex_of(term.second))
                                   : Regex::nothing();
    }
    case Op::swap: {
      const CharSet from = characters_used(regex_of(term.first));
      if (!as_class(regex_of(term.first)) || !characters_used(marked).intersects(from))
        return Regex::nothing();
      return swapped(marked, from, regex_of(term.second));
    }
    case Op::affix:
    case Op::omit: {
      if (term.first != Terms::none && term.second != Terms::none)
        return Regex::concat({regex_of(term.first), marked, regex_of(term.second)});
      const Regex part = unmarked(regex_of(term.first == Terms::none ? term.second : term.first));
      return with_affix(marked, is_optional(part) ? part.body() : part, term.second == Terms::none,
                        term.op == Op::omit ? Presence::absent
                        : is_optional(part) ? Presence::optional
                                            : Presence::required);
    }
    case Op::optional:
      return Regex::either({changed(marked, term.first, denoter), marked});
    case Op::padded: {
      // The zeros are none, optional or many, and the width may be given.
      const Op zeros = terms[term.first].op;
      const Regex result = padded(marked,
                                  zeros == Op::none   ? Presence::absent
                                  : zeros == Op::many ? Presence::required
                                                      : Presence::optional,
                                  denoter.count_of(term.second).value_or(Bounds()).max);
      return marked.holds(Kind::either) ? result : Regex::nothing();
    }
    case Op::upper:
    case Op::lower:
    case Op::caseless:
      return with_case(marked,
                       static_cast<Case>(static_cast<int>(term.op) - static_cast<int>(Op::upper)));
    case Op::range:
      return within_range(marked, change, denoter);
    case Op::mask:
      return with_part(masked(denoter.text_of(term.first), {}), "x", Regex::set(digits_of(marked)));
    case Op::item:
      return spelled_out(unmarked(marked), regex_of(term.first));
    default:
      return all_of({marked, denoter.regex_of(change)});
  }
}

Regex with_changes(Regex marked, std::vector<TermId> changes, Denoter& denoter) {
  const auto op_of = [&](TermId id) { return denoter.terms()[id].op; };
  // A mask comes before the changes to its fields, and a range after those to its fraction.
  std::ranges::stable_sort(changes, {}, [&](TermId id) {
    constexpr std::array order{Op::mask, Op::part, Op::range, Op::padded};
    return std::ranges::find(order, op_of(id)) - order.begin();
  });
  for (const TermId change : changes) {
    if (marked.kind() != Kind::nothing) marked = changed(marked, change, denoter);
  }
  return marked;
}

}  // namespace inferex::english
