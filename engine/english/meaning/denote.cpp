#include "engine/english/meaning/denote.h"

#include <algorithm>
#include <charconv>

#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/regex/numbers.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

constexpr std::uint32_t largest_count = 65'535;
constexpr std::uint32_t most_groups = 64;
constexpr Bounds one_or_more{1, Regex::unbounded};

Regex literal(std::string_view utf8) { return Regex::literal(decode_utf8(utf8)); }

Regex typed_set(std::string_view members) {
  try {
    return parse_regex('[' + std::string(members) + ']');
  } catch (const InputError&) {
    return Regex::nothing();
  }
}

Regex characters_between(std::string_view first, std::string_view last) {
  const std::u32string ends = decode_utf8(first) + decode_utf8(last);
  if (ends.size() != 2 || ends[0] >= ends[1]) return Regex::nothing();
  return Regex::set(CharSet::range(ends[0], ends[1]));
}

// The same character so many times. With no back-reference, there is a branch for each.
Regex each_repeated(const Regex& unit, Bounds count) {
  const auto members = as_class(unit);
  if (!members || members->size() > chars::letter().size() || count.max == 0)
    return Regex::nothing();
  std::vector<Regex> branches;
  for (const CharSet::Range& range : members->ranges()) {
    for (char32_t c = range.first; c <= range.last; ++c)
      branches.push_back(Regex::repeat(Regex::literal({&c, 1}), count.min, count.max));
  }
  return Regex::either(std::move(branches));
}

}  // namespace

Regex Denoter::denote(TermId id, Use use) {
  const std::uint64_t key = 2 * std::uint64_t{id} + (use == Use::sought ? 1 : 0);
  if (!known_.contains(key)) {
    // Nonsense spoils all that holds it, even as one alternative or an optional part.
    const std::size_t before = nonsense_;
    const Term term = terms_[id];
    const Regex regex = term.op >= Op::then       ? read_discourse(id, *this)
                        : term.op >= Op::contains ? condition(term)
                        : term.op >= Op::some     ? thing(id, use)
                                                  : operation(id, use);
    known_.emplace(key, nonsense_ == before ? regex : Regex::nothing());
  }
  nonsense_ += known_.at(key).kind() == Regex::Kind::nothing ? 1 : 0;
  return known_.at(key);
}

Regex Denoter::operation(TermId id, Use use) {
  const Term term = terms_[id];
  switch (term.op) {
    case Op::text:
      return literal(terms_.string_of(id));
    case Op::pattern:
      return parse_regex(terms_.string_of(id), Notation::boolean);
    case Op::cat:
      return in_turn(term, use);
    case Op::either:
      return one_of({denote(term.first, use), denote(term.second, use)});
    case Op::both:
      return all_of({denote(term.first, use), denote(term.second, use)});
    case Op::negation:
      return Regex::negation(denote(term.first, use));
    case Op::repeat:
      return counted(term.first, term.second, use);
    default:
      return Regex::nothing();
  }
}

Regex Denoter::thing(TermId id, Use use) {
  const Term term = terms_[id];
  const auto first = [&] { return denote(term.first, use); };
  if (is_plural(id, terms_)) return plural(id, use);
  switch (term.op) {
    case Op::one:
      return denote(singular(term.first), use);
    case Op::mix:
    case Op::apart:
      return one_of({first(), denote(term.second, use)});
    case Op::except:
      return without(first(), unit_of(term.second));
    case Op::set: {
      const Term ends = terms_[term.first];
      if (ends.op != Op::pair) return typed_set(text_of(term.first));
      return characters_between(text_of(ends.first), text_of(ends.second));
    }
    case Op::any_of:
      return Regex::set(CharSet::of(decode_utf8(text_of(term.first))));
    case Op::upper:
      return in_case(first(), Case::upper);
    case Op::lower:
      return in_case(first(), Case::lower);
    case Op::caseless:
      return in_case(first(), Case::either);
    case Op::word:
      return use == Use::whole ? first() : as_word(first());
    case Op::same:
      return each_repeated(unit_of(term.first), count_of(term.second).value_or(Bounds()));
    case Op::affix:
      return Regex::concat({first(), denote(term.second, use)});
    case Op::such:
      return qualified(term.first, term.second, use);
    case Op::optional:
      return Regex::optional(first());
    case Op::pair:
      return in_turn(term, use);
    case Op::joined:
      return joined(term.first, unit_of(term.second), use);
    case Op::range:
      return range(term.first, term.second);
    case Op::mask:
    case Op::format:
    case Op::vary:
      return varied(id, *this);
    case Op::dotted:
      return first_characters(first()).contains('.') ? first()
                                                     : Regex::concat({literal("."), first()});
    case Op::value:
      return Regex::capture("", first());
    case Op::named:
      return Regex::capture(to_lower(text_of(term.first)), denote(term.second, use));
    case Op::fenced:
      return fenced(first(), characters_used(regex_of(term.second)));
    case Op::unit: {
      const Regex run = first();
      return as_class(run)                                               ? run
             : run.kind() == Regex::Kind::repeat && as_class(run.body()) ? run.body()
                                                                         : Regex::nothing();
    }
    default:
      return first();
  }
}

Regex Denoter::condition(const Term& term) {
  switch (term.op) {
    case Op::starts:
    case Op::ends:
      return at_edge(term.first, term.op);
    case Op::allow:
      return Regex::repeat(unit_of(term.first), 1, Regex::unbounded);
    case Op::length:
      return counted(terms_.pattern("."), term.first, Use::whole);
    default:
      return found(term.op, term.first);
  }
}

// What runs into a format with nothing to tell them apart was rather a remark on it, as in
// "10 digits (phone number)" or "a hash and a hex colour".
Regex Denoter::in_turn(const Term& series, Use use) {
  const Regex left = denote(series.first, use);
  const TermId next =
      terms_[series.second].op == series.op ? terms_[series.second].first : series.second;
  const auto is_named = [&](TermId id) {
    while (terms_[id].op == Op::some || terms_[id].op == Op::run || terms_[id].op == Op::optional ||
           terms_[id].op == Op::upper)
      id = terms_[id].first;
    return Varied(id, terms_).format != nullptr;
  };
  if (is_named(series.first) || is_named(next)) {
    const CharSet end = last_characters(left), start = first_characters(denote(next, use));
    const bool has_text =
        left.kind() == Regex::Kind::literal || denote(next, use).kind() == Regex::Kind::literal;
    const CharSet shared = (end & start) - (has_text ? alphanumeric() : CharSet());
    if (!shared.empty() && !end.contains('~') && !start.contains('~') &&
        (!has_text || !(end | start).contains('z')))
      return Regex::nothing();
  }
  return Regex::concat({left, denote(series.second, use)});
}

// The count may be a choice, as in "4 or 6".
Regex Denoter::counted(TermId body, TermId count, Use use) {
  std::vector<Regex> choices;
  for (const TermId choice : terms_.operands(Op::either, count)) {
    const auto bounds = count_of(choice);
    if (!bounds) return Regex::nothing();
    choices.push_back(repeated(body, *bounds, use));
  }
  return Regex::either(std::move(choices));
}

// "Digits" are one or more, but "e-mail addresses" and "words that start with a" mean any one.
Regex Denoter::plural(TermId id, Use use) {
  const Term term = terms_[id];
  const TermId unit = singular(id);
  if (as_class(regex_of(unit))) return repeated(unit, one_or_more, use);
  if (term.op == Op::mix || term.op == Op::apart) {
    return one_of({denote(term.first, use), denote(term.second, use)});
  }
  const Op op = terms_[unit].op;
  const bool one_will_do = op == Op::pattern || (op >= Op::range && op <= Op::vary) ||
                           op == Op::such || op == Op::named || (use == Use::sought && is_word(id));
  return one_will_do ? denote(unit, use) : repeated(unit, one_or_more, use);
}

Regex Denoter::repeated(TermId body, Bounds count, Use use) {
  const TermId unit = singular(body);
  const Term term = terms_[unit];
  if (term.op == Op::apart) {
    return one_of({repeated(term.first, count, use), repeated(term.second, count, use)});
  }
  if (is_word(unit) || (term.op >= Op::format && term.op <= Op::vary))
    return separated(denote(unit, use), literal(" "), count);
  // Such a number was a year or a value, and would make every later check slow.
  if (term.op == Op::named || (count.min > most_groups && !as_class(regex_of(unit))))
    return Regex::nothing();
  return Regex::repeat(denote(unit, use), count.min, count.max);
}

// The condition goes inside the word's boundaries.
Regex Denoter::qualified(TermId noun, TermId condition, Use use) {
  Regex inner = all_of({regex_of(noun), regex_of(condition)});
  if (use == Use::whole || !is_word(noun)) return inner;
  return Regex::concat({Regex::boundary(), std::move(inner), Regex::boundary()});
}

Regex Denoter::joined(TermId parts, const Regex& separator, Use use) {
  const Term term = terms_[parts];
  const auto is_series = [&](TermId id) {
    return terms_[id].op == Op::pair || terms_[id].op == Op::cat;
  };
  if (is_series(parts)) {
    return Regex::concat(
        {denote(term.first, use), separator,
         is_series(term.second) ? joined(term.second, separator, use) : denote(term.second, use)});
  }
  if (term.op == Op::repeat && terms_[term.second].op == Op::either) {
    const auto with = [&](TermId count) {
      return joined(terms_.make(Op::repeat, term.first, count), separator, use);
    };
    return Regex::either({with(terms_[term.second].first), with(terms_[term.second].second)});
  }
  const auto count = term.op == Op::repeat ? count_of(term.second) : one_or_more;
  // "Digits separated by dots" are runs of digits, but "3 digits" are three in all.
  const bool are_runs = term.op != Op::repeat && as_class(unit_of(parts));
  const TermId part = are_runs ? parts : singular(term.op == Op::repeat ? term.first : parts);
  if (!count) return Regex::nothing();
  // In "a comma and an optional space", only the comma cannot be in a field.
  return separated(fenced(denote(part, use), first_characters(separator)), separator, *count);
}

Regex Denoter::range(TermId low, TermId high) const {
  const auto digits_of = [&](TermId bound) {
    const Term term = terms_[bound];
    const std::string_view digits = text_of(term.op == Op::text ? bound : term.first);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (term.op == Op::text || error != std::errc() || end != digits.end())
      return std::string(text_of(bound));
    return std::to_string(term.op == Op::next ? number + (number < INT64_MAX ? 1 : 0)
                                              : number - (number > 0 ? 1 : 0));
  };
  // As in "F1 to F12".
  const std::string first = digits_of(low), last = digits_of(high);
  const std::string prefix(first.begin(), std::ranges::find_if_not(first, is_letter));
  if (!prefix.empty() && last.starts_with(prefix)) {
    return Regex::concat({literal(prefix), numbers_between(first.substr(prefix.size()),
                                                           last.substr(prefix.size()))});
  }
  // As in "a1 to h8".
  if (!prefix.empty() && first.size() == last.size()) {
    std::vector<Regex> places(first.size());
    for (std::size_t i = 0; i < first.size(); ++i)
      places[i] = characters_between(first.substr(i, 1), last.substr(i, 1));
    return Regex::concat(std::move(places));
  }
  return terms_[high].op == Op::many ? numbers_from(first) : decimals_between(first, last, {});
}

// `contains` takes "3 digits" to be adjacent, `scattered` to be three or more anywhere, and
// `tally` to be three and no more.
Regex Denoter::found(Op search, TermId sought) {
  const Term term = terms_[sought];
  if (term.op == Op::pair) return all_of({found(search, term.first), found(search, term.second)});
  if (term.op == Op::optional) return Regex::nothing();
  if (term.op == Op::repeat && terms_[term.second].op == Op::either) {
    const auto with = [&](TermId count) {
      return found(search, terms_.make(Op::repeat, term.first, count));
    };
    return Regex::either({with(terms_[term.second].first), with(terms_[term.second].second)});
  }
  const bool counts = term.op == Op::repeat && (search != Op::contains || is_word(term.first));
  const auto count = counts ? count_of(term.second) : std::nullopt;
  if (!count) return around(denote(singular(sought), Use::sought));
  const Regex unit = denote(singular(term.first), Use::sought);
  const bool capped =
      count->max != Regex::unbounded &&
      (search == Op::tally || count->min != count->max || terms_[term.second].op == Op::exactly);
  return occurrences(unit, {count->min, capped ? count->max : Regex::unbounded});
}

Regex Denoter::at_edge(TermId sought, Op edge) {
  const Regex regex = denote(singular(sought), Use::sought);
  return edge == Op::starts ? Regex::concat({regex, anything()})
                            : Regex::concat({anything(), regex});
}

TermId Denoter::singular(TermId id) {
  const Term term = terms_[id];
  switch (term.op) {
    case Op::some:
      return singular(term.first);
    case Op::mix:
    case Op::apart: {
      const TermId first = singular(term.first);
      return terms_.make(term.op, first, singular(term.second));
    }
    case Op::except:
    case Op::such:
    case Op::upper:
    case Op::lower:
    case Op::caseless:
      return terms_.make(term.op, singular(term.first), term.second);
    case Op::vary:
      return is_plural(id, terms_) ? terms_.make(term.op, singular(term.first), term.second) : id;
    default:
      return id;
  }
}

bool is_plural(TermId id, const Terms& terms) {
  const Term term = terms[id];
  switch (term.op) {
    case Op::mix:
    case Op::apart:
      return is_plural(term.first, terms) || is_plural(term.second, terms);
    case Op::except:
    case Op::such:
    case Op::upper:
    case Op::lower:
    case Op::caseless:
      return is_plural(term.first, terms);
    case Op::vary:
      return Varied(id, terms).format != nullptr && is_plural(term.first, terms);
    default:
      return term.op == Op::some;
  }
}

bool Denoter::is_word(TermId id) const {
  const Term term = terms_[id];
  const bool wraps = term.op == Op::some || term.op == Op::such || term.op == Op::upper ||
                     term.op == Op::lower || term.op == Op::except;
  return wraps ? is_word(term.first) : term.op == Op::word;
}

std::optional<Bounds> Denoter::count_of(TermId id) const {
  const Term term = terms_[id];
  if (term.op == Op::exactly) return count_of(term.first);
  if (term.op != Op::count) return std::nullopt;
  const auto min = number_of(term.first);
  const auto max = number_of(term.second);
  if (!min || !max || *min > *max || *min == Regex::unbounded) return std::nullopt;
  return Bounds{*min, *max};
}

std::optional<std::uint32_t> Denoter::number_of(TermId id) const {
  const Term term = terms_[id];
  if (term.op == Op::many) return Regex::unbounded;
  if (term.op == Op::next || term.op == Op::previous) {
    const auto number = number_of(term.first);
    if (!number || *number > largest_count || (term.op == Op::previous && *number == 0)) return {};
    // "3 or 4" is a range, but "3 or 6" is not.
    if (term.second != Terms::none && number_of(term.second) != *number + 1) return {};
    return term.op == Op::next ? *number + 1 : *number - 1;
  }
  if (term.op == Op::divided) {
    const std::uint32_t total = number_of(term.first).value_or(0),
                        size = number_of(term.second).value_or(0);
    return size > 0 && total % size == 0 ? std::optional(total / size) : std::nullopt;
  }
  const std::string_view digits = text_of(id);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || number > largest_count) return std::nullopt;
  return number;
}

std::string_view Denoter::text_of(TermId id) const {
  return terms_[id].op == Op::text ? terms_.string_of(id) : std::string_view();
}

}  // namespace inferex::english
