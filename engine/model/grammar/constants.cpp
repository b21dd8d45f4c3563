// Factors that repeat the samples' own text.
#include "engine/model/grammar/grammar.h"

namespace inferex::model {
namespace {

/// A small word in the middle of a sentence that all the lines share.
bool is_prose(const Frontier& frontier, const Value& line, Position at) {
  const Position end = line.run_end(atom::lower, at);
  return end > at && end + 1 < frontier.shared && line.atoms[end] == atom::space &&
         *(line.atoms + at - 1) == atom::space && any_of(*(line.atoms + at - 2), atom::lower);
}

/// Whether the token here, though all the lines have it, could be a field.
bool may_vary(const Frontier& frontier, const Value& line, Position at) {
  const Atoms one = line.atoms[at];
  if (any_of(one, atom::alnum)) return !is_prose(frontier, line, at);
  const Position end = line.token_end(at);
  if (any_of(one, atom::blank) && frontier.workspace.samples.have_padding) return true;
  // It may lead an optional part, or a format such as a path or a signed number.
  const bool may_lead =
      any_of(one, atom::of("/#$+-@~.")) && !any_of(*(line.atoms + at - 1), atom::alnum);
  return end >= frontier.shared || may_lead || closer_of(*(line.atoms + at - 1)) != atom::none;
}

}  // namespace

Position text_length(const Frontier& frontier) {
  if (frontier.shared == 0) return 0;
  const Value& line = frontier.rest[0];
  const Workspace& workspace = frontier.workspace;
  if (workspace.is_fine() && !workspace.samples.are_long) {
    const auto end = line.text().find_first_not_of(line.chars[0]);
    return static_cast<Position>(std::min<std::size_t>(end, frontier.shared));
  }
  Position end = line.token_end(0);
  const bool is_one_token = !workspace.samples.are_long ||
                            (any_of(line.atoms[0], atom::alnum) && may_vary(frontier, line, 0));
  while (!is_one_token && end < frontier.shared && !may_vary(frontier, line, end)) {
    end = line.token_end(end);
  }
  return std::min(end, frontier.shared);
}

bool is_accident(const Column& column, const Samples& samples) {
  if (pads_a_number(column)) return true;
  if (column.present == 1 && samples.values().size() > 1) {
    const bool is_word = column.optional() && any_of(column.atoms, atom::letter);
    if (any_of(column.atoms, atom::digit) || (is_word && column.setting.forbidden != atom::none) ||
        (is_word && column.longest > 1 && samples.is_cell(column)))
      return true;
  }
  if (column.optional()) return false;
  if (column.values[0].before() == atom::none) return false;
  const auto next_token = [](const Value& value, Position skipped) {
    Position end = value.size + skipped;
    while (any_of(value.atoms[end], atom::alnum)) ++end;
    return Value{value.chars, value.atoms, end}.from(value.size + skipped);
  };
  const auto next_varies = [&](Position skipped) {
    return !all_of(column.values, [&](const Value& value) {
      return next_token(value, skipped).text() == next_token(column.values[0], skipped).text();
    });
  };
  if (is_gap(column, samples)) return any_of(column.next_atoms, atom::digit) || next_varies(0);
  const auto is_whole_part = [&](const Value& value) {
    if (value.after() != atom::of(".") || !any_of(value.before(), atom::of(" =:("))) return false;
    const Value fraction = next_token(value, 1);
    return fraction.all_atoms() == atom::digit && fraction.after() != atom::of(".");
  };
  return samples.are_long && column.content == Content::digits &&
         all_of(column.values, is_whole_part) && next_varies(1);
}

bool pads_a_number(const Column& column) {
  if (column.atoms != atom::space || column.next_atoms != atom::digit) return false;
  const Atoms before = column.first_present().before();
  return any_of(before, atom::of("[(")) ||
         (before == atom::none && (column.optional() || !column.constant()));
}

bool is_gap(const Column& column, const Samples& samples) {
  return column.content == Content::blanks && column.longest > 1 &&
         column.first_present().before() != atom::none &&
         !any_of(column.atoms, samples.cell_separator);
}

void offer_choice(Offers& offers) {
  constexpr Position longest_listed = 32;
  const Column& column = offers.column;
  // Values that never repeat make a closed set only if they are plain words, or operators.
  const std::uint32_t repeats = offers.workspace.samples.repeats_in(column);
  const bool may_be_closed =
      within(column.atoms, atom::letter) || column.content == Content::symbols ||
      (repeats >= (any_of(column.atoms, atom::digit) ? column.distinct : 1) &&
       within(column.first_atoms, atom::letter));
  // `all` and `amd64` are two words, whatever letter they share.
  const bool splits_word = column.longest > 2 && within(column.first_atoms, atom::lower) &&
                           any_of(column.first_present().before(), atom::lower);
  if (may_be_closed && !splits_word && !column.constant() &&
      column.distinct < Column::most_distinct && column.longest > 1 &&
      column.longest <= longest_listed && column.boundary <= Boundary::case_change) {
    offers.offer(Choice{});
  }
}

}  // namespace inferex::model
