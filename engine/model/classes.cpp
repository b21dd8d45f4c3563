#include "engine/model/classes.h"

#include <bit>

namespace inferex::full {
namespace {

constexpr int most_extras = 6;

struct NamedClass {
  ClassKind kind;
  Atoms atoms;
};

// Narrowest first, since of two equal classes the first keeps its name.
constexpr std::array named_classes{
    NamedClass{ClassKind::digit, atom::digit},
    NamedClass{ClassKind::lower, atom::lower},
    NamedClass{ClassKind::upper, atom::upper},
    NamedClass{ClassKind::hex, atom::digit | atom::lower_hex},
    NamedClass{ClassKind::hex, atom::digit | atom::upper_hex},
    NamedClass{ClassKind::letter, atom::ascii_letter},
    NamedClass{ClassKind::cased_digit, atom::lower | atom::digit},
    NamedClass{ClassKind::cased_digit, atom::upper | atom::digit},
    NamedClass{ClassKind::alnum, atom::ascii_letter | atom::digit},
    NamedClass{ClassKind::word, atom::word},
    NamedClass{ClassKind::dashed, atom::word | atom::of("-")},
    NamedClass{ClassKind::dotted, atom::word | atom::of(".-")},
};

}  // namespace

ClassOptions::ClassOptions(const Frontier& frontier, const Column& column)
    : frontier_(frontier), column_(column) {
  add_listed();
  add_named();
  add_negated();
}

void ClassOptions::add(ClassKind kind, Atoms atoms) {
  atoms &= ~frontier_.forbidden;
  const auto same = [&](const ClassOption& option) {
    return option.run.atoms == atoms && (!option.run.is_listed() || !any_of(atoms, atom::alnum));
  };
  if (within(column_.atoms, atoms) && std::none_of(all().begin(), all().end(), same)) {
    options_[count_++] = {kind, {.atoms = atoms}};
  }
}

void ClassOptions::add_named() {
  const Atoms extras = column_.atoms & ~atom::alnum;
  if (any_of(extras, atom::symbol | atom::newline) || std::popcount(extras) > most_extras) return;
  const bool is_prose = any_of(extras, atom::space) && std::popcount(extras) > 2;
  if ((is_prose || any_of(extras, atom::emoji)) && extras != column_.atoms) return;
  if (extras == column_.atoms) {
    add(ClassKind::symbols, extras);
  } else if (any_of(column_.atoms, atom::foreign)) {
    add_foreign(extras);
  } else {
    for (const NamedClass& named : named_classes) {
      if (is_plausible(named.kind)) add(named.kind, named.atoms | extras);
    }
  }
}

bool ClassOptions::is_plausible(ClassKind kind) const {
  const bool has_letters = any_of(column_.atoms, atom::letter);
  switch (kind) {
    case ClassKind::digit:
      return !column_.first_present().follows_hex_prefix();
    case ClassKind::hex:
      return frontier_.among_hex || (has_letters && column_.shapes > Shapes::same_short);
    case ClassKind::word:
      return true;
    case ClassKind::dashed:
    case ClassKind::dotted:
      return column_.content != Content::digits;
    default:
      return has_letters;
  }
}

void ClassOptions::add_foreign(Atoms extras) {
  const Atoms seen = column_.atoms;
  const Atoms others = extras | (seen & (atom::digit | atom::mark));
  if (!any_of(seen, atom::other_letter)) {
    const Atoms ascii = any_of(seen, atom::ascii_letter) ? atom::ascii_letter : atom::none;
    const Atoms japanese = any_of(seen, atom::kana) ? atom::han : atom::none;
    add(ClassKind::script, (seen & atom::scripts) | japanese | ascii | others);
  }
  const Atoms any_letter = atom::ascii_letter | atom::other_letter | (seen & atom::scripts);
  add(ClassKind::any_letter, any_letter | others);
}

void ClassOptions::add_listed() {
  const bool is_text = any_of(column_.atoms, atom::alnum);
  if (any_of(column_.atoms, atom::emoji)) return;
  Run run{.atoms = column_.atoms};
  std::size_t count = 0;
  for (const Value& value : column_.values) {
    for (const char32_t c : value.text()) {
      if (c == 0) return;
      if (std::find(run.listed.begin(), run.listed.end(), c) != run.listed.end()) continue;
      if (count == run.listed.size()) return;
      run.listed[count++] = c;
    }
  }
  if (count == 1) {
    if (!is_text || frontier_.workspace.is_fine() ||
        (column_.shortest < column_.longest && !any_of(column_.atoms, atom::digit))) {
      options_[count_++] = {ClassKind::same_char, run};
    }
  } else if (column_.longest == 1 || !is_text || (count == 2 && frontier_.workspace.is_fine())) {
    options_[count_++] = {ClassKind::listed, run};
  }
}

void ClassOptions::add_negated() {
  if (column_.content == Content::blanks || column_.content == Content::digits) return;
  const Atoms blanks = atom::space | (frontier_.workspace.atoms_seen() & atom::tab);
  add(ClassKind::non_space, atom::all & ~blanks);
  const Atoms next = column_.next_atoms;
  if (std::has_single_bit(next) && within(next, atom::punctuation | atom::tab)) {
    add(ClassKind::up_to, atom::all & ~next);
    add(ClassKind::up_to_or_space, atom::all & ~next & ~blanks);
  }
  if (frontier_.workspace.scope() == Scope::deliberate &&
      any_of(column_.atoms, atom::punctuation)) {
    add(ClassKind::complement, atom::all & ~atom::digit);
    add(ClassKind::complement, atom::all & ~atom::ascii_letter);
  }
  const bool needs_newline = any_of(column_.atoms, atom::newline) || frontier_.forbidden != 0;
  add(ClassKind::any, needs_newline ? atom::all : atom::all & ~atom::newline);
}

}  // namespace inferex::full
