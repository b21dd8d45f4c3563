// Cuts that take nothing from some lines.
#include <bit>

#include "engine/model/cuts.h"

namespace inferex::full {

/// Where only some lines go on with a separator: it alone, with the token after it, or with all
/// that comes before the others' next character.
void Cuts::add_optional_leads() {
  const Atoms firsts = frontier_.first_atoms;
  if (std::popcount(firsts & atom::separators) > 3) return;
  for_each_atom(firsts & atom::separators, [&](Atoms lead) {
    const auto after_lead = [&](Atoms members) {
      add([&](const Value& rest) {
        return rest.at(0) == lead ? rest.run_end(members, rest.run_end(lead & atom::blank, 1)) : 0;
      });
    };
    add([&](const Value& rest) { return rest.at(0) == lead ? 1U : 0U; });
    after_lead(atom::digit);
    after_lead(atom::alnum | atom::of("_"));
    after_lead(~atom::blank);
    if (const Atoms others = firsts & ~lead; within(others, atom::separators)) after_lead(~others);
  });
}

/// A leading part that only some lines have, told by how it ends: `2h` in `2h5m`, `user@`.
void Cuts::add_optional_units() {
  Atoms in_some = atom::none;
  Atoms in_all = atom::all;
  for (const Value& rest : rest_) {
    const Atoms seen = rest.field().all_atoms();
    in_some |= seen;
    in_all &= seen;
  }
  const Atoms rare = in_some & ~in_all & atom::of(":@/.-_=");
  if (std::popcount(rare) <= 2) {
    for_each_atom(rare, [&](Atoms end) {
      add([&](const Value& rest) {
        const Position at = rest.run_end(~(end | atom::blank));
        return rest.at(at) == end ? at + 1 : 0;
      });
    });
  }
  if (frontier_.first_atoms != atom::digit) return;
  const auto unit_end = [](const Value& rest) {
    return rest.run_end(atom::letter, rest.run_end(atom::digit));
  };
  const auto unit_of = [&](const Value& rest) {
    return rest.first(unit_end(rest)).from(rest.run_end(atom::digit)).text();
  };
  for (const Value& model : rest_) {
    if (unit_of(model).empty() || unit_of(model).size() > 3) continue;
    add([&](const Value& rest) { return unit_of(rest) == unit_of(model) ? unit_end(rest) : 0; });
  }
}

/// Leading words that only some lines have, as in `not ok`: those before the first word of the line
/// with the fewest, or as many as a line has more than that one.
void Cuts::add_optional_fields() {
  const auto field_count = [](const Value& rest) {
    return std::count(rest.atoms, rest.atoms + rest.size, atom::space);
  };
  const Value& shortest = *std::min_element(
      rest_.begin(), rest_.end(),
      [&](const Value& a, const Value& b) { return field_count(a) < field_count(b); });
  const auto fewest = field_count(shortest);
  if (all_of(rest_, [&](const Value& rest) { return field_count(rest) <= fewest + 2; })) {
    add([&](const Value& rest) {
      Position end = 0;
      for (auto extra = field_count(rest) - fewest; extra > 0; --extra) {
        end = rest.run_end(~atom::space, end) + 1;
      }
      return end;
    });
  }
  for (const Value& model : {rest_.front(), rest_.back()}) {
    const std::u32string_view word = model.first(model.run_end(atom::letter)).text();
    if (word.size() >= 2) add_up_to(word);
  }
}

}  // namespace inferex::full
