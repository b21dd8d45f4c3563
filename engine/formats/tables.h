// What tools/compile_catalogue writes. The tables hold offsets and no pointers, so loading the
// program touches none of them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/automata/ascii_mask.h"
#include "engine/formats/catalogue.h"
#include "engine/formats/outline.h"

namespace inferex::formats::tables {

/// A stretch of another table.
struct Slice {
  std::uint32_t start;
  std::uint32_t size;

  template <class Item>
  [[nodiscard]] std::span<const Item> of(const Item* table) const {
    return {table + start, size};
  }
};

/// Texts are slices of `characters`. In a list, a line feed ends each item.
struct Row {
  Slice id, name, group, other_names, examples, near_misses, fields, parts;
  Slice variants;
  std::uint32_t first_state;
  std::uint8_t usual_variant;
  Use use;
  Frequency frequency;
};

struct Pattern {
  /// A reference is an empty capture, named by the index of its row.
  Slice text;
  Slice modifiers;
  bool checked;
};

/// Its edges end where those of the next state start.
struct State {
  std::uint32_t first_edge : 31;
  std::uint32_t accepts : 1;
};

struct Edge {
  std::uint16_t label;
  /// Counted from the row's first state.
  std::uint16_t target;
};

struct Label {
  automata::AsciiMask ascii;
  Slice wide_ranges;
  /// -ln P of one member.
  float surprise;
};

/// A slice of `starters`, in which the rows of use `anywhere` come first.
struct Start {
  Slice rows;
  std::uint32_t anywhere;
};

extern const char characters[];
extern const Format formats[];
extern const Row rows[];
extern const std::uint32_t row_count;
extern const Pattern patterns[];
extern const std::uint32_t pattern_count;
extern const State states[];
extern const Edge edges[];
extern const Label labels[];
extern const CharSet::Range wide_ranges[];
extern const Start starts[];  ///< by ASCII character, then one for all others
extern const std::uint16_t starters[];
extern const Outline outlines[];  ///< by row

[[nodiscard]] inline std::string_view text(Slice slice) {
  return {characters + slice.start, slice.size};
}

}  // namespace inferex::formats::tables
