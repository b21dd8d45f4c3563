#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/traits.h"
#include "engine/model/value.h"

namespace inferex::full {

/// The text that one factor would take from each line, and what the cost model asks about it.
/// The statistics are of the values that are not empty.
struct Column {
  explicit Column(Values all);

  Values values;
  std::uint32_t present = 0;
  std::uint32_t distinct = 0;
  Position shortest = 0;
  Position longest = 0;
  Atoms atoms = atom::none;
  Atoms common_atoms = atom::all;
  Atoms next_atoms = atom::none;
  std::uint32_t digit_count = 0;
  std::uint32_t letter_count = 0;
  std::uint32_t blank_count = 0;
  std::uint32_t other_count = 0;

  Content content{};
  Evidence evidence{};
  Shapes shapes{};
  Neighbour before{};
  Neighbour after{};
  Boundary boundary{};
  Agreement agreement{};
  unsigned sequel = 0;
  /// Lines that skip the column go on in another way than any line that has it.
  bool parts_ways = false;

  [[nodiscard]] bool optional() const { return present < values.size(); }
  [[nodiscard]] bool constant() const { return distinct == 1; }
  [[nodiscard]] bool uniform() const { return shapes <= Shapes::same_long; }
  [[nodiscard]] std::uint32_t char_count() const {
    return digit_count + letter_count + blank_count + other_count;
  }
  /// A number and its unit that only some lines have, as `2h` in `2h5m`.
  [[nodiscard]] bool is_optional_unit() const;
  [[nodiscard]] Broad broad() const;
  [[nodiscard]] Share share() const;
  [[nodiscard]] Digits digits() const;
  [[nodiscard]] const Value& first_present() const;
  [[nodiscard]] std::vector<Value> present_values() const;
};

[[nodiscard]] Neighbour neighbour_of(Atoms one);

/// Where a cut just before this position would fall.
[[nodiscard]] Boundary boundary_at(const Value& value, Position at);

}  // namespace inferex::full
