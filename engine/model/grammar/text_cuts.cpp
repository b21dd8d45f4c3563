// Cuts that take any text, up to something that every line holds.
#include "engine/model/grammar/cuts.h"

namespace inferex::model {
namespace {

/// Where the last `one` before `end` stands; `end` if there is none.
Position last_before(const Value& value, Atoms one, Position end) {
  const Position after = value.run_start(~one, end);
  return after == 0 ? end : value.run_start(one & atom::blank, after - 1);
}

}  // namespace

bool Cuts::add_up_to(std::u32string_view text) {
  if (!all_of(rest_, [&](const Value& rest) { return rest.text().find(text) < rest.size; })) {
    return false;
  }
  add([&](const Value& rest) { return static_cast<Position>(rest.text().find(text)); });
  return true;
}

void Cuts::add_up_to_separators() {
  Atoms in_all = atom::separators;
  for (const Value& rest : rest_) in_all &= rest.field().all_atoms();
  const Value model = rest_[0].field();
  // Text that is the same in every line is literals and numbers, not one field.
  const bool constant = frontier_.shared >= model.size && rest_.size() > 1;
  if (!constant) {
    for_each_atom(in_all, [&](Atoms one) {
      add([&](const Value& rest) { return rest.run_end(~one); });
      add([&](const Value& rest) { return last_before(rest, one, rest.field().size); });
    });
  }
  if (!constant || !any_of(rest_[0].before(), atom::alnum)) {
    add([](const Value& rest) { return rest.field().size; });
  }
}

bool Cuts::may_start_free_text() const {
  const Value& model = rest_[0];
  if (!all_of(rest_, [](const Value& rest) { return !any_of(rest.before(), atom::alnum); }) &&
      within(frontier_.first_atoms, atom::alnum)) {
    return false;
  }
  if (frontier_.setting.starts_search || any_of(model.before(), atom::of("\"'"))) return true;
  if (frontier_.workspace.samples.values().size() == 1) return any_of(model.before(), atom::blank);
  const bool same_first_word = frontier_.shared > model.run_end(atom::alnum);
  const bool numbers = frontier_.first_atoms == atom::digit &&
                       frontier_.workspace.samples.are_long && all_of(rest_, [](const Value& rest) {
                         return !any_of(rest.at(rest.token_end(0)), atom::letter);
                       });
  return !same_first_word && !numbers;
}

void Cuts::add_free_text() {
  constexpr Position longest_by_chance = 60;
  // Long lines do not have the same number of fields by chance.
  if (frontier_.setting.alignment != Alignment::equal || frontier_.setting.starts_search ||
      rest_[0].size <= longest_by_chance) {
    add([](const Value& rest) { return rest.size; });
  }
  if (frontier_.setting.alignment == Alignment::last_field) return;
  // Where every line has the same fields, only a closing delimiter can hide blanks in one.
  const bool ragged = frontier_.setting.alignment >= Alignment::ragged;
  const bool enclosed =
      frontier_.setting.starts_search || any_of(rest_[0].before(), atom::of("\"'([<{,;|\t"));
  if (!ragged && !enclosed) return;
  const Atoms delimiters = ragged ? atom::separators & ~atom::of("_-") : atom::of("\"')]>},;|\t");
  constexpr Position nearby = 120;
  const Atoms near = rest_[0].first(std::min(rest_[0].size, nearby)).all_atoms();
  for_each_atom(frontier_.in_every_rest & delimiters & near, [&](Atoms one) {
    const auto trimmed = [](const Value& rest, Position end) {
      return rest.run_start(atom::blank, end);
    };
    add([&](const Value& rest) { return rest.run_end(~one); });
    if (!ragged) return;
    add([&](const Value& rest) { return trimmed(rest, rest.run_end(~one)); });
    add([&](const Value& rest) { return last_before(rest, one, rest.size); });
    add([&](const Value& rest) { return trimmed(rest, last_before(rest, one, rest.size)); });
  });
  if (!ragged) return;
  add([](const Value& rest) {
    return rest.run_start(atom::blank, rest.run_end(atom::letter | atom::space));
  });
  if (any_of(frontier_.in_every_rest, atom::space)) {
    add([](const Value& rest) {
      return last_before(rest, atom::space, last_before(rest, atom::space, rest.size));
    });
  }
  for (const std::u32string_view gap : {U"  ", U" - ", U": "}) add_up_to(gap);
  add_up_to_shared_word();
  if (frontier_.shared == 0) add_optional_fields();
}

/// Gets the lines back in step at the next word that all of them hold.
void Cuts::add_up_to_shared_word() {
  constexpr int most_tries = 12;
  const Value& model = rest_[0];
  Position start = model.run_end(atom::alnum);
  for (int tries = 0; tries < most_tries; ++tries) {
    start = model.run_end(~atom::letter, start);
    if (start == model.size) return;
    const Position end = model.token_end(start);
    const bool is_word =
        start > 0 && end - start > 1 && !any_of(model.atoms[start - 1], atom::alnum);
    if (is_word && add_up_to(model.first(end).from(start - 1).text())) return;
    start = end;
  }
}

}  // namespace inferex::model
