// The ways in which a factor can describe its column. The grammar makes them, and the features read
// them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/formats/catalogue.h"
#include "engine/model/columns/column.h"

namespace inferex::model {

using Sequence = std::vector<FactorId>;

/// The text that every value is.
struct Text {};

/// One of the values that were seen.
struct Choice {};

/// A class and a count.
struct Run {
  enum class Members : std::uint8_t {
    atoms,
    seen,  ///< just the values' characters: `[+-]`
    span,  ///< from the lowest of them to the highest: `[A-D]`
    cell,  ///< a table's cell, in quotes or else of the atoms: `"[^"]*"|[^",]+`
  };

  Atoms atoms = atom::none;
  Members members = Members::atoms;
  /// The first character's class, if it has one of its own: `[a-z][a-z0-9]*`. It counts too.
  Atoms lead = atom::none;
  std::uint32_t min = 1;
  std::uint32_t max = Regex::unbounded;

  [[nodiscard]] bool negated() const {
    return members == Members::atoms && any_of(atoms, atom::symbol);
  }
};

INFEREX_NAMED_ENUM(Variant, preferred, next, checked)

/// A format of the catalogue.
struct Known {
  const formats::Format* format = nullptr;
  Variant variant = Variant::preferred;
  /// The mean of the values' surprise under the format's sign, and how far that is above the least
  /// of any format. In nats.
  float surprise = 0;
  float lag = 0;
  /// Empty until the format has proved worth spelling out.
  std::optional<Regex> regex;
};

/// An alternation of formats; with one branch, an optional group.
struct Group {
  std::vector<Sequence> branches;
  /// For an alternation: see Partition.
  float contrast = 0;
  float likeness = 0;
  /// Branches with a single value, and with values of several layouts.
  unsigned lone = 0;
  unsigned untidy = 0;
};

/// Items with a separator between them or, if it leads, before each.
struct List {
  Sequence item;
  std::u32string_view separator;
  bool separator_leads = false;
  /// How many items follow a separator.
  std::uint32_t min = 0;
  std::uint32_t max = Regex::unbounded;
  /// The fewest and the most items in a value.
  std::uint32_t fewest = 0;
  std::uint32_t most = 0;
  Content content{};
  Layout layout{};
};

INFEREX_NAMED_ENUM(RuleKind,
                   // Of a field.
                   checked_format, other_variant, range, length, item_count, no_leading_zero,
                   no_leading_zero_but_zero, first_letter, first_as_seen, last_not_a_mark,
                   single_separators, without_kind, without_marks, without_characters, span,
                   closed_set, other_members, step, even_length, decimal_range, ascii_only,
                   part_required, part_dropped, shared_start, shared_end,
                   // Of the line.
                   line_length, needs_kind, needs_nonzero, no_doubled_mark, no_word, no_whole_word,
                   no_start, no_end, no_first_character, no_last_character, reserved, except,
                   // What a template from elsewhere says that the grammar cannot.
                   unknown)

// A bound may be left as the field had it.
INFEREX_NAMED_ENUM(Roundness, kept, zero_or_one, well_known, round, fives, plain)

// What a bound lies right next to. An unasked bound is on a side where there is no negative.
INFEREX_NAMED_ENUM(Touch, neither, sample, negative, both, unasked, unasked_sample)

struct Bound {
  Roundness roundness = Roundness::kept;
  Touch touch = Touch::unasked;
};

/// A narrowing that a negative asks for. It is priced beside the factor that it narrows.
struct Rule {
  RuleKind kind{};
  Bound low;
  Bound high;
  /// How many negatives it rejects, and how many characters or strings it names.
  unsigned rejected = 0;
  unsigned size = 0;
  /// For a forbidden word: one that people often forbid; and the negative's other new words.
  bool is_usual = false;
  unsigned rivals = 0;
};

using Shape = std::variant<Text, Choice, Run, Known, Group, List, Rule>;

template <typename... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};
template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

/// Visits the factors that a group or a list holds.
template <typename Visit>
void for_each_inner(const Shape& shape, Visit visit) {
  if (const List* list = std::get_if<List>(&shape)) {
    for (const FactorId id : list->item) visit(id);
  } else if (const Group* group = std::get_if<Group>(&shape)) {
    for (const Sequence& branch : group->branches) {
      for (const FactorId id : branch) visit(id);
    }
  }
}

}  // namespace inferex::model
