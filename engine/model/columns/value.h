#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "engine/model/columns/atoms.h"
#include "engine/search/version_space.h"

namespace inferex::model {

/// A stretch of one sample. Two characters on each side can be read; past a line's ends they are
/// `atom::none`.
struct Value {
  const char32_t* chars;
  const Atoms* atoms;
  Position size;

  [[nodiscard]] std::u32string_view text() const { return {chars, size}; }
  [[nodiscard]] Atoms before() const { return atoms[-1]; }
  [[nodiscard]] Atoms after() const { return atoms[size]; }
  [[nodiscard]] bool follows_hex_prefix() const { return chars[-1] == U'x' && chars[-2] == U'0'; }
  /// `atom::none` past the end.
  [[nodiscard]] Atoms at(Position index) const { return index < size ? atoms[index] : atom::none; }
  [[nodiscard]] Value first(Position count) const { return {chars, atoms, count}; }
  [[nodiscard]] Value from(Position index) const {
    return {chars + index, atoms + index, size - index};
  }

  /// Where the run of `members` that starts at `index` ends.
  [[nodiscard]] Position run_end(Atoms members, Position index = 0) const {
    while (index < size && any_of(atoms[index], members)) ++index;
    return index;
  }
  /// Where the run of `members` that ends at `index` starts.
  [[nodiscard]] Position run_start(Atoms members, Position index) const {
    while (index > 0 && any_of(atoms[index - 1], members)) --index;
    return index;
  }
  /// Where the token at `index` ends: a number, a word, or a run of one other atom.
  [[nodiscard]] Position token_end(Position index) const {
    return run_end(kind_of(atoms[index]), index);
  }
  /// Where the bracket or quote that was opened before `index` closes; `size` if it never does.
  [[nodiscard]] Position closing(Atoms opener, Position index) const {
    const Atoms closer = closer_of(opener);
    for (int depth = 1; index < size; ++index) {
      if (atoms[index] == closer && *(chars + index - 1) != U'\\' && --depth == 0) break;
      if (atoms[index] == opener && opener != closer) ++depth;
    }
    return index;
  }

  /// What comes before the first blank.
  [[nodiscard]] Value field() const { return first(run_end(~atom::blank)); }
  [[nodiscard]] Atoms all_atoms() const {
    Atoms seen = atom::none;
    for (Position index = 0; index < size; ++index) seen |= atoms[index];
    return seen;
  }
};

using Values = std::span<const Value>;

inline Position total_length(Values values) {
  Position total = 0;
  for (const Value& value : values) total += value.size;
  return total;
}

template <typename Predicate>
bool all_of(Values values, Predicate holds) {
  return std::all_of(values.begin(), values.end(), holds);
}

}  // namespace inferex::model
