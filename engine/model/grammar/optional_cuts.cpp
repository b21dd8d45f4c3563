// Cuts that take nothing from some lines.
#include <bit>

#include "engine/model/grammar/cuts.h"

namespace inferex::model {
namespace {

/// Lines that differ in more ways than this have no optional part to find.
constexpr int most_leads = 3;
constexpr std::size_t longest_unit = 3;
constexpr std::ptrdiff_t most_optional_words = 3;

}  // namespace

/// Where only some lines go on with a separator: it alone, with the token after it, or with all
/// that comes before the others' next character.
void Cuts::add_optional_leads() {
  const Atoms firsts = frontier_.first_atoms;
  if (std::popcount(firsts & atom::separators) > most_leads) return;
  add([](const Value& rest) { return any_of(rest.at(0), atom::punctuation) ? 1U : 0U; });
  add([](const Value& rest) { return rest.run_end(atom::of("<>=!~^")); });
  for_each_atom(firsts & atom::separators, [&](Atoms lead) {
    const auto after_lead = [&](Atoms members) {
      add([&](const Value& rest) {
        return rest.at(0) == lead ? rest.run_end(members, rest.run_end(lead & atom::blank, 1)) : 0;
      });
    };
    add([&](const Value& rest) { return rest.at(0) == lead ? 1U : 0U; });
    after_lead(atom::digit);
    after_lead(atom::alnum | atom::of("_"));
    after_lead(atom::alnum | atom::of("_.-"));
    after_lead(~atom::blank);
    after_lead(atom::all);
    if (const Atoms others = firsts & ~lead; within(others, atom::separators)) after_lead(~others);
  });
}

/// A group as long as the shortest, or its first token; or the marks that some lines put after it.
void Cuts::add_groups_of_digits() {
  const auto group_end = [](const Value& rest) { return rest.run_end(atom::alnum); };
  const Position shortest = group_end(*std::ranges::min_element(rest_, {}, group_end));
  add([&](const Value& rest) { return shortest > 0 ? shortest : rest.run_end(~atom::alnum); });
  if (shortest > 0) {
    Position alike = shortest;
    for (const Value& rest : rest_) alike = std::min(alike, rest.token_end(0));
    add([&](const Value&) { return alike; });
  }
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
  if (std::popcount(rare) <= most_leads) {
    for_each_atom(rare, [&](Atoms end) {
      add([&](const Value& rest) {
        const Position at = rest.run_end(~(end | atom::blank));
        return rest.at(at) == end ? at + 1 : 0;
      });
      add([&](const Value& rest) { return rest.run_start(~end, rest.field().size); });
    });
  }
  // A number that only some lines put before the one that all have: `1:` in `1:23:45`.
  for_each_atom(in_all & atom::of(":.-"), [&](Atoms mark) {
    const auto count = [&](const Value& rest) {
      return std::count(rest.atoms, rest.atoms + rest.field().size, mark);
    };
    const auto fewest = count(*std::ranges::min_element(rest_, {}, count));
    if (all_of(rest_, [&](const Value& rest) { return count(rest) <= fewest + 1; })) {
      add([&](const Value& rest) { return count(rest) > fewest ? rest.run_end(~mark) + 1 : 0; });
    }
  });
  if (frontier_.first_atoms != atom::digit) return;
  const auto unit_end = [](const Value& rest) {
    return rest.run_end(atom::letter, rest.run_end(atom::digit));
  };
  const auto unit_of = [&](const Value& rest) {
    return rest.first(unit_end(rest)).from(rest.run_end(atom::digit)).text();
  };
  for (const Value& model : rest_) {
    if (unit_of(model).empty() || unit_of(model).size() > longest_unit) continue;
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
  if (all_of(rest_, [&](const Value& rest) {
        return field_count(rest) <= fewest + most_optional_words;
      })) {
    add([&](const Value& rest) {
      Position end = 0;
      for (auto extra = field_count(rest) - fewest; extra > 0; --extra) {
        end = rest.run_end(~atom::space, end) + 1;
      }
      return end;
    });
  }
  for (const Value& model : {shortest, rest_.front(), rest_.back()}) {
    const std::u32string_view word = model.first(model.run_end(atom::letter)).text();
    if (word.size() > 1) add_up_to(word);
  }
}

}  // namespace inferex::model
