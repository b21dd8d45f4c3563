#include "engine/synthesis/full/cuts.h"

#include <bit>

namespace inferex::full {
namespace {

constexpr Atoms separators = atom::punctuation | atom::blank | atom::symbol;

constexpr std::array run_classes{
    atom::digit,
    atom::lower,
    atom::upper,
    atom::letter,
    atom::digit | atom::lower_hex,
    atom::digit | atom::upper_hex,
    atom::digit | atom::lower,
    atom::digit | atom::upper,
    atom::alnum,
    atom::alnum | atom::of("_"),
    atom::alnum | atom::of("_-"),
    atom::alnum | atom::of("_."),
    atom::alnum | atom::of("_.-"),
    atom::digit | atom::of(".,"),
    atom::blank,
    atom::emoji,
};

template <typename Visit>
void for_each_atom(Atoms atoms, Visit visit) {
  for (; atoms != 0; atoms &= atoms - 1) visit(lowest(atoms));
}

Value field_of(const Value& rest) { return rest.first(rest.run_end(~atom::blank)); }

/// Where the last `one` before `end` stands; `end` if there is none.
Position last_before(const Value& value, Atoms one, Position end) {
  const Position after = value.run_start(~one, end);
  return after == 0 ? end : value.run_start(one & atom::blank, after - 1);
}

Position same_char_end(const Value& value) {
  Position end = 0;
  while (end < value.size && value.chars[end] == value.chars[0]) ++end;
  return end;
}

/// How many characters the lines share just before the given ends.
template <typename End>
Position shared_suffix(Values lines, End end_of) {
  const Value model = lines[0].first(end_of(lines[0]));
  Position shared = model.size;
  for (const Value& line : lines) {
    const Position end = end_of(line);
    Position length = 0;
    while (length < std::min(shared, end) &&
           line.chars[end - 1 - length] == model.chars[model.size - 1 - length]) {
      ++length;
    }
    shared = length;
  }
  return shared;
}

}  // namespace

Cuts::Cuts(const Frontier& frontier, Position least_total)
    : frontier_(frontier),
      rest_(frontier.rest),
      least_total_(least_total),
      lengths_(8 * rest_.size()) {
  add_runs();
  add_parts_of_runs();
  if (frontier.shared == 0 && any_of(frontier.first_atoms, separators)) add_optional_leads();
  const bool in_token = any_of(rest_[0].before(), atom::alnum) && frontier.shared > 0;
  const bool on_separator = frontier.shared > 0 && any_of(frontier.first_atoms, atom::blank);
  if (on_separator || (in_token && !any_of(frontier.first_atoms, atom::of("/\\.-_,")))) return;
  if (frontier.shared <= rest_[0].run_end(atom::alnum)) add_optional_units();
  add_up_to_separators();
  if (may_start_free_text()) add_free_text();
}

template <typename Length>
void Cuts::add(Length length_in) {
  const std::size_t width = rest_.size();
  const std::size_t start = count_ * width;
  if (lengths_.size() < start + width) lengths_.resize(2 * (start + width));
  Position* const added = &lengths_[start];
  Position total = 0;
  for (std::size_t i = 0; i < width; ++i) total += added[i] = length_in(rest_[i]);
  if (total == 0 || total < least_total_) return;
  for (const Position* earlier = lengths_.data(); earlier != added; earlier += width) {
    if (std::equal(added, added + width, earlier)) return;
  }
  ++count_;
}

void Cuts::add_runs() {
  const Atoms firsts = frontier_.first_atoms;
  for (const Atoms members : run_classes) {
    const bool is_plain =
        members == atom::digit || !any_of(members, atom::digit) || within(atom::letter, members);
    if (!any_of(firsts, members & ~atom::punctuation)) continue;
    // A class that only some lines start with would leave the others stuck in the same token.
    if (!within(firsts & atom::alnum, members) &&
        (!is_plain || frontier_.workspace.has_long_lines())) {
      continue;
    }
    add([&](const Value& rest) { return rest.run_end(members); });
  }
  if (within(firsts, atom::punctuation | atom::symbol)) {
    add(same_char_end);
    if (frontier_.shared == 0) {
      add([](const Value& rest) { return rest.run_end(atom::punctuation | atom::symbol); });
    }
  }
}

void Cuts::add_parts_of_runs() {
  const Workspace& workspace = frontier_.workspace;
  const Atoms firsts = frontier_.first_atoms;
  const bool splits_freely = !workspace.has_long_lines() && workspace.is_fine();
  if (frontier_.shared == 0 && (firsts != atom::digit || workspace.is_fine())) {
    add([](const Value& rest) { return std::min<Position>(rest.size, 1); });
  }
  if (workspace.has_long_lines() || !within(firsts, atom::alnum)) return;
  const auto token_end = [](const Value& rest) { return rest.size == 0 ? 0 : rest.token_end(0); };
  const auto all_but = [&](Position count, auto end_of) {
    add([&](const Value& rest) { return end_of(rest) - std::min(count, end_of(rest)); });
  };
  if (const Position suffix = shared_suffix(rest_, token_end);
      suffix > 0 && (splits_freely || firsts != atom::digit)) {
    all_but(suffix, token_end);
  }
  if (!splits_freely) return;
  const auto case_end = [](const Value& rest) {
    return std::max(
        {rest.run_end(atom::digit), rest.run_end(atom::lower), rest.run_end(atom::upper)});
  };
  add([&](const Value& rest) {
    return rest.chars[0] == rest_[0].chars[0] ? same_char_end(rest) : 0;
  });
  add(same_char_end);
  for (Position count = 1; count <= 4; ++count) {
    add([&](const Value& rest) { return std::min(count, token_end(rest)); });
    all_but(count, token_end);
  }
  for (const auto& end_of : {+case_end, +token_end}) {
    add([&](const Value& rest) {
      Position end = end_of(rest);
      const char32_t last = end > 0 ? rest.chars[end - 1] : 0;
      while (end > 0 && rest.chars[end - 1] == last) --end;
      return end;
    });
  }
}

/// Where only some lines go on with a separator: it alone, with the token after it, or with all
/// that comes before the others' next character.
void Cuts::add_optional_leads() {
  const Atoms firsts = frontier_.first_atoms;
  if (std::popcount(firsts & separators) > 3) return;
  for_each_atom(firsts & separators, [&](Atoms lead) {
    const auto after_lead = [&](Atoms members) {
      add([&](const Value& rest) {
        return rest.at(0) == lead ? rest.run_end(members, rest.run_end(lead & atom::blank, 1)) : 0;
      });
    };
    add([&](const Value& rest) { return rest.at(0) == lead ? 1U : 0U; });
    after_lead(atom::digit);
    after_lead(atom::alnum | atom::of("_"));
    after_lead(~atom::blank);
    if (const Atoms others = firsts & ~lead; within(others, separators)) after_lead(~others);
  });
}

/// A leading part that only some lines have, told by how it ends: `2h` in `2h5m`, `user@`.
void Cuts::add_optional_units() {
  Atoms in_some = atom::none;
  Atoms in_all = atom::all;
  for (const Value& rest : rest_) {
    const Atoms seen = field_of(rest).all_atoms();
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

void Cuts::add_up_to_separators() {
  Atoms in_all = separators;
  for (const Value& rest : rest_) in_all &= field_of(rest).all_atoms();
  const Value model = field_of(rest_[0]);
  // Text that is the same in every line is literals and numbers, not one field.
  const bool constant = frontier_.shared >= model.size && rest_.size() > 1;
  if (!constant) {
    for_each_atom(in_all, [&](Atoms one) {
      add([&](const Value& rest) { return rest.run_end(~one); });
      add([&](const Value& rest) { return last_before(rest, one, field_of(rest).size); });
    });
  }
  if (!constant || !any_of(rest_[0].before(), atom::alnum)) {
    add([](const Value& rest) { return field_of(rest).size; });
  }
}

bool Cuts::may_start_free_text() const {
  const Value& model = rest_[0];
  if (!all_of(rest_, [](const Value& rest) { return !any_of(rest.before(), atom::alnum); }) &&
      within(frontier_.first_atoms, atom::alnum)) {
    return false;
  }
  if (frontier_.at_start || any_of(model.before(), atom::of("\"'"))) return true;
  if (frontier_.workspace.examples().size() == 1) return any_of(model.before(), atom::blank);
  const bool same_first_word = frontier_.shared > model.run_end(atom::alnum);
  const bool numbers = frontier_.first_atoms == atom::digit &&
                       frontier_.workspace.has_long_lines() && all_of(rest_, [](const Value& rest) {
                         return !any_of(rest.at(rest.token_end(0)), atom::letter);
                       });
  return !same_first_word && !numbers;
}

void Cuts::add_free_text() {
  constexpr Position longest_by_chance = 60;
  // Long lines do not have the same number of fields by chance.
  if (frontier_.alignment != Alignment::equal || frontier_.at_start ||
      rest_[0].size <= longest_by_chance) {
    add([](const Value& rest) { return rest.size; });
  }
  if (frontier_.alignment == Alignment::last_field) return;
  // Where every line has the same fields, only a closing delimiter can hide blanks in one.
  const bool ragged = frontier_.alignment >= Alignment::ragged;
  const bool enclosed = frontier_.at_start || any_of(rest_[0].before(), atom::of("\"'([<{,;|\t"));
  if (!ragged && !enclosed) return;
  const Atoms delimiters = ragged ? separators & ~atom::of("_-") : atom::of("\"')]>},;|\t");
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
  for (const std::u32string_view gap : {U"  ", U" - ", U": "}) {
    const auto holds_gap = [&](const Value& rest) { return rest.text().find(gap) < rest.size; };
    if (!all_of(rest_, holds_gap)) continue;
    add([&](const Value& rest) { return static_cast<Position>(rest.text().find(gap)); });
  }
  add_up_to_shared_word();
  if (frontier_.shared == 0) add_optional_fields();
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
      for (auto extra = field_count(rest) - fewest; extra > 0; --extra)
        end = rest.run_end(~atom::space, end) + 1;
      return end;
    });
  }
  for (const Value& model : {rest_.front(), rest_.back()}) {
    const std::u32string_view word = model.first(model.run_end(atom::letter)).text();
    if (word.size() >= 2 &&
        all_of(rest_, [&](const Value& rest) { return rest.text().find(word) < rest.size; })) {
      add([&](const Value& rest) { return static_cast<Position>(rest.text().find(word)); });
    }
  }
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
    if (start > 0 && end - start >= 2 && !any_of(model.atoms[start - 1], atom::alnum)) {
      const std::u32string_view word = model.first(end).from(start - 1).text();
      if (all_of(rest_, [&](const Value& rest) { return rest.text().find(word) < rest.size; })) {
        add([&](const Value& rest) { return static_cast<Position>(rest.text().find(word)); });
        return;
      }
    }
    start = end;
  }
}

}  // namespace inferex::full
