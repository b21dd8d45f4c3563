// The steps of each bucket only say how finely a trait is seen; what it means is fitted.
#include <bit>
#include <string>

#include "engine/model/features/features.h"

namespace inferex::model {
namespace {

using enum Family;

constexpr Atoms marks_and_blanks = atom::punctuation | atom::blank;
/// How far shared characters and tokens are counted.
constexpr Position few = 4;

unsigned width_bucket(Position width) {
  return bucket(width,
                {2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U, 13U, 16U, 20U, 28U, 40U, 64U});
}

template <typename Predicate>
unsigned count_of(Values values, Predicate holds) {
  return static_cast<unsigned>(std::count_if(values.begin(), values.end(), holds));
}

/// How many characters all the values have in common, from where `start` points, either way.
template <typename Start>
Position same_characters(Values values, Start start, int direction, Position most) {
  const char32_t* const model = start(values[0]);
  Position same = 0;
  for (std::ptrdiff_t at = 0; same < most && model[at] != 0; ++same, at += direction) {
    if (!all_of(values, [&](const Value& value) { return start(value)[at] == model[at]; })) break;
  }
  return same;
}

/// How many tokens at one end are of the same kinds in every value, and how many are equal.
template <bool AtTheEnd>
void add_alike_tokens(Values values, Family family, Terms& terms) {
  const auto token_after = [&](const Value& value, Position skipped) {
    const Position at = AtTheEnd ? value.size - 1 - skipped : skipped;
    return AtTheEnd ? value.first(at + 1).from(value.run_start(kind_of(value.atoms[at]), at))
                    : value.first(value.token_end(at)).from(at);
  };
  const Value& model = values[0];
  unsigned least_alike = few;
  unsigned least_equal = few;
  for (const Value& value : values.subspan(1)) {
    unsigned alike = 0;
    unsigned equal = 0;
    for (Position a = 0, b = 0; alike < least_alike && a < model.size && b < value.size; ++alike) {
      const Value ours = token_after(model, a);
      const Value theirs = token_after(value, b);
      if (kind_of(ours.atoms[0]) != kind_of(theirs.atoms[0])) break;
      if (equal == alike && ours.atoms[0] != atom::digit && ours.text() == theirs.text()) ++equal;
      a += ours.size;
      b += theirs.size;
    }
    least_alike = alike;
    least_equal = std::min(least_equal, equal);
  }
  terms.add(family, least_alike, least_equal);
}

void add_token_counts(const Column& column, Values values, Terms& terms) {
  unsigned fewest_numbers = column.longest;
  unsigned most_numbers = 0;
  unsigned tokens = 0;
  for (const Value& value : values) {
    unsigned numbers = 0;
    for (Position at = 0; at < value.size; at = value.token_end(at), ++tokens) {
      numbers += value.atoms[at] == atom::digit ? 1 : 0;
    }
    fewest_numbers = std::min(fewest_numbers, numbers);
    most_numbers = std::max(most_numbers, numbers);
  }
  if (most_numbers > 0) terms.add(shared_numbers, fewest_numbers, fewest_numbers == most_numbers);
  terms.add(token_count, bucket(tokens / column.present, {2U, 3U, 5U, 8U, 14U}));
}

void add_shared_structure(const Column& column, Values values, const Samples& samples,
                          Terms& terms) {
  if (any_of(column.atoms, atom::of("()[]{}\"'")) && !all_of(values, is_balanced)) {
    terms.add(unbalanced);
  }
  if (column.layout != Layout::one_token) add_token_counts(column, values, terms);
  if (column.constant()) return;
  const Position most = std::min(few, column.shortest);
  const auto start = [](const Value& value) { return value.chars; };
  const auto end = [](const Value& value) { return value.chars + value.size - 1; };
  terms.add(same_first_characters, same_characters(values, start, 1, most))
      .add(same_last_characters, same_characters(values, end, -1, most));
  if (column.layout == Layout::one_token) return;
  add_alike_tokens<false>(values, alike_first_tokens, terms);
  add_alike_tokens<true>(values, alike_last_tokens, terms);
  terms.add(shared_marks, std::popcount(column.in_every_value & atom::punctuation))
      .add(shared_words, column.shared_words());
  if (any_of(column.atoms, samples.record_separators)) terms.add(holds_record_separator);
}

void add_digits(const Column& column, Values values, Terms& terms) {
  const auto flag = [&](Digits kind, bool holds) { terms.add_amount(holds ? 1 : 0, digits, kind); };
  const auto starting = [&](char32_t low, char32_t high) {
    return count_of(values,
                    [&](const Value& v) { return v.chars[0] >= low && v.chars[0] <= high; });
  };
  const unsigned padded =
      count_of(values, [](const Value& v) { return v.size > 1 && v.chars[0] == U'0'; });
  flag(Digits::padded, padded > 0);
  flag(Digits::all_padded, padded == values.size());
  flag(Digits::starts_high, starting(U'8', U'9') > 0);
  flag(Digits::starts_with_one, starting(U'1', U'1') > 0);
  double lowest = std::numeric_limits<double>::infinity();
  double highest = 0;
  for (const Value& value : values) {
    double number = 0;
    for (const char32_t c : value.text()) number = 10 * number + (c - U'0');
    lowest = std::min(lowest, number);
    highest = std::max(highest, number);
  }
  constexpr double first_year = 1900;
  constexpr double last_year = 2099;
  flag(Digits::zeros, highest == 0);
  flag(Digits::year, lowest >= first_year && highest <= last_year);
  flag(Digits::consecutive, !column.constant() && highest - lowest <= 2.0 * column.present);
  terms.add(magnitude, bucket(highest, {2., 6., 13., 32., 60., 101., 256., 1000.}));
}

/// Words have vowels, and hashes only the first six letters.
void add_letters(const Column& column, Values values, Terms& terms) {
  constexpr Position furthest = 24;
  unsigned letters = 0;
  unsigned vowels = 0;
  for (const Value& value : values) {
    for (Position at = 0; at < std::min(value.size, furthest); ++at) {
      if (!any_of(value.atoms[at], atom::ascii_letter)) continue;
      const char32_t c = value.chars[at] | U' ';
      ++letters;
      vowels += c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' ? 1 : 0;
    }
  }
  if (letters > few) terms.add(vowel_share, bucket(100 * vowels / letters, {8U, 18U, 28U, 50U}));
  if (within(column.atoms & atom::letter, atom::lower_hex | atom::upper_hex)) {
    terms.add(hex_letters, bucket(column.letter_count, {2U, 4U, 7U, 12U}));
  }
}

void add_values(const Column& column, Values values, const Samples& samples, Terms& terms) {
  Atoms last_atoms = atom::none;
  for (const Value& value : values) last_atoms |= value.atoms[value.size - 1];
  terms.add(content, column.content)
      .add(layout, column.layout)
      .add(distinct, column.distinct - 1, bucket(samples.repeats_in(column), {1U, 2U, 4U}))
      .add(longest, width_bucket(column.longest))
      .add(first, role_of(column.first_atoms))
      .add(last, role_of(last_atoms))
      .add(marks, std::popcount(column.atoms & atom::punctuation));
  if (column.constant()) terms.add(constant_content, column.content);
  if (column.shortest == column.longest) {
    terms.add(fixed_width, width_bucket(column.longest))
        .add(fixed_width_evidence, column.distinct - 1);
    constexpr Position byte_digits = 8;
    if (column.longest > byte_digits && column.longest % byte_digits == 0) terms.add(digest_width);
  } else {
    terms.add(shortest, column.shortest - 1)
        .add(spread, bucket(column.longest - column.shortest, {2U, 3U, 4U, 6U, 10U, 20U}));
  }
  for_each_atom(column.atoms & marks_and_blanks, [&](Atoms one) {
    terms.add(mark, mark_of(one), any_of(column.in_every_value, one));
  });
  if (column.content == Content::digits) add_digits(column, values, terms);
  if (any_of(column.atoms, atom::ascii_letter)) add_letters(column, values, terms);
}

/// Someone who shows what is allowed picks the ends of ranges: `23:59`, `0.0.0.0`, `31/12/2099`.
bool shows_a_limit(const Value& line) {
  constexpr std::array<std::u32string_view, 14> limits{U"0",   U"00",  U"000",  U"0000", U"01",
                                                       U"29",  U"31",  U"59",   U"99",   U"100",
                                                       U"255", U"999", U"9999", U"65535"};
  for (Position at = 0; at < line.size; at = line.token_end(at)) {
    if (std::ranges::count(limits, line.first(line.token_end(at)).from(at).text()) > 0) return true;
  }
  return false;
}

void add_neighbour(Atoms atoms, Family by_role, Family by_mark, Terms& terms) {
  terms.add(by_role, role_of(atoms));
  if (std::has_single_bit(atoms) && within(atoms, marks_and_blanks))
    terms.add(by_mark, mark_of(atoms));
}

void add_place(const Column& column, Values values, const Samples& samples, Terms& terms) {
  std::array<Atoms, 2> previous{};
  Atoms second_next = atom::none;
  Boundary start{};
  for (const Value& value : values) {
    previous[0] |= value.before();
    previous[1] |= *(value.atoms - 2);
    second_next |= value.atoms[value.size + 1];
    start = std::max(start, boundary_at(value, 0));
  }
  if (column.setting.is_regrouped && any_of(previous[0] | column.first_atoms, atom::separators))
    start = Boundary::field;
  add_neighbour(previous[0], before, before_mark, terms);
  add_neighbour(column.next_atoms, after, after_mark, terms);
  const auto just_before = [](const Value& value) { return value.chars - 1; };
  const auto just_after = [](const Value& value) { return value.chars + value.size; };
  const Setting& setting = column.setting;
  terms.add(second_before, role_of(previous[1]))
      .add(second_after, role_of(second_next))
      .add(same_text_before, same_characters(values, just_before, -1, few))
      .add(same_text_after, same_characters(column.values, just_after, 1, few))
      .add(starts_at, start)
      .add(ends_at, column.boundary)
      .add(agreement, column.agreement)
      .add(alignment, setting.alignment)
      .add(search_ends, setting.starts_search, setting.ends_search);
  if (const Atoms opener = samples.enclosure_of(values[0]); opener != atom::none) {
    terms.add(enclosure, mark_of(opener));
    if (previous[0] == opener && column.next_atoms == closer_of(opener)) terms.add(fills_enclosure);
  }
  if (setting.depth > 0) terms.add(nested, setting.depth - 1, setting.forbidden != atom::none);
  if (samples.is_cell(column)) terms.add(whole_cell);
  if (setting.among_hex) terms.add(among_hex);
}

void add_presence(const Column& column, Terms& terms) {
  const bool one_skips = column.present + 1 == column.values.size();
  terms.add(presence, column.present == 1 ? Presence::one
                      : one_skips         ? Presence::all_but_one
                                          : Presence::some);
  std::array<Atoms, 2> next{};
  for (const Value& value : column.values) {
    next[value.size == 0 ? 0 : 1] |=
        value.after() == atom::none ? atom::newline : kind_of(value.after());
  }
  if (!any_of(next[0], next[1])) terms.add(skipping_diverges);
  if (column.is_optional_unit()) terms.add(optional_unit);
}

}  // namespace

Role role_of(Atoms atoms) {
  constexpr std::array<std::pair<Atoms, Role>, 13> roles{{
      {atom::none, Role::edge},
      {atom::digit, Role::digit},
      {atom::lower, Role::lower},
      {atom::upper, Role::upper},
      {atom::letter, Role::letter},
      {atom::blank, Role::blank},
      {atom::of("([{<"), Role::opener},
      {atom::of(")]}>"), Role::closer},
      {atom::of("\"'`"), Role::quote},
      {atom::of("-_./\\"), Role::joiner},
      {atom::of(",;|"), Role::separator},
      {atom::of("=:"), Role::assignment},
      {~atom::alnum, Role::other},
  }};
  for (const auto& [members, role] : roles) {
    if (within(atoms, members)) return role;
  }
  return Role::mixed;
}

Mark mark_of(Atoms one) {
  if (any_of(one, atom::blank)) return one == atom::space ? Mark::space : Mark::tab;
  return static_cast<Mark>(std::countr_zero(one) - atom::first_punctuation);
}

void add_traits(const Samples& samples, Terms& terms) {
  const Values lines = samples.values();
  if (total_length(lines) == 0) return;
  const Column whole({lines.begin(), lines.end()});
  const auto count = static_cast<unsigned>(lines.size());
  terms.add(sample_count, bucket(count, {2U, 3U, 4U, 5U, 6U, 9U}))
      .add(line_length, bucket(whole.char_count() / count, {5U, 9U, 15U, 25U, 45U, 80U}))
      .add(line_layout, whole.layout)
      .add(line_content, whole.content)
      .add(lines_recite, count_of(lines, model::recites))
      .add(lines_stutter, count_of(lines, model::stutters))
      .add(line_digit_share,
           bucket(100 * whole.digit_count / whole.char_count(), {1U, 12U, 30U, 60U}));
  if (count > 1 && whole.shortest == whole.longest) terms.add(lines_equally_long);
  if (samples.echoes > 0) terms.add(lines_echo, samples.echoes - 1);
  if (samples.cell_separator != atom::none) terms.add(lines_are_rows);
  if (samples.have_padding) terms.add(lines_padded);
  if (!samples.are_long) terms.add(lines_at_limits, 3 * count_of(lines, shows_a_limit) / count);
  for_each_atom(whole.in_every_value & atom::of(" \t,;=:(\"/"),
                [&](Atoms one) { terms.add(line_mark, mark_of(one)); });
}

void add_traits(const Column& column, const Samples& samples, Terms& terms) {
  const std::vector<Value> present =
      column.optional() ? column.present_values() : std::vector<Value>();
  const Values values = column.optional() ? present : column.values;
  add_values(column, values, samples, terms);
  add_shared_structure(column, values, samples, terms);
  add_place(column, values, samples, terms);
  if (column.optional()) add_presence(column, terms);
  if (samples.are_long) return;
  if (count_of(values, model::recites) > 0) terms.add(Family::recites);
  const unsigned stuttering = count_of(values, model::stutters);
  if (stuttering > 0) terms.add(Family::stutters, stuttering == values.size());
}

}  // namespace inferex::model
