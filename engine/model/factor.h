#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/model/atoms.h"
#include "engine/model/cost_model.h"
#include "engine/search/version_space.h"

namespace inferex::full {

struct KnownFormat;
using Sequence = std::vector<FactorId>;

struct Literal {
  std::u32string_view text;
};

/// A class and a count.
struct Run {
  static constexpr std::size_t most_listed = 4;

  Atoms atoms = atom::none;
  /// When it starts with a character, the class is just these.
  std::array<char32_t, most_listed> listed{};
  std::uint32_t min = 1;
  std::uint32_t max = 1;

  [[nodiscard]] bool is_listed() const { return listed[0] != 0; }
};

/// One of the values that were seen.
struct Choice {
  std::vector<std::u32string_view> values;
};

struct Known {
  const KnownFormat* format;
};

/// An alternation; with one branch, a plain group.
struct Group {
  std::vector<Sequence> branches;
};

/// Items with a separator between them or, if it leads, before each.
struct List {
  Sequence item;
  std::u32string_view separator;
  bool separator_leads = false;
  /// How many items follow a separator.
  std::uint32_t min = 0;
  std::uint32_t max = Regex::unbounded;
};

using Shape = std::variant<Literal, Run, Choice, Known, Group, List>;

inline bool is_simple(const Shape& shape) {
  return std::holds_alternative<Literal>(shape) || std::holds_alternative<Run>(shape) ||
         std::holds_alternative<Choice>(shape);
}

struct Factor {
  Shape shape;
  bool optional = false;
  /// Every atom that it can match.
  Atoms reach = atom::none;
  float cost = 0;
  Ledger::Entry terms = Ledger::no_terms;
};

}  // namespace inferex::full
