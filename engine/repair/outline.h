// A typed regex as people see it when they edit: rows of items, each an atom with a count. An atom
// that is a group has a row for each branch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/source/source.h"

namespace inferex::repair {

using source::Node;
using source::Span;

struct Row;

enum class Shape : std::uint8_t {
  characters,  ///< a class or one character
  group,
  ahead,
  not_ahead,
  anchor,
  reference,
  /// It takes no text, and is taken to hold: lookbehind, a flag.
  silent,
  /// It is taken to match any text: recursion, a conditional.
  opaque,
};

struct Item {
  Shape shape = Shape::characters;
  /// With its quantifier.
  Span span;
  const Node* atom = nullptr;
  Bounds counts{1, 1};
  source::Greed greed = source::Greed::greedy;
  /// The fewest characters that it takes.
  std::uint32_t least_width = 0;
  /// Indices of rows. Those of a reference belong to its group.
  std::vector<std::size_t> branches;
  /// Whether the atom is, or holds, a group that captures.
  bool captures = false;
  /// Whether it starts with a run that takes words and the spaces between them, such as `.*`.
  bool takes_anything = false;

  [[nodiscard]] bool is_counted() const { return span != atom->span; }
  [[nodiscard]] bool is_character() const { return atom->kind == source::Kind::character; }
  [[nodiscard]] bool takes_text() const {
    return shape == Shape::characters || shape == Shape::group || shape == Shape::reference ||
           shape == Shape::opaque;
  }
};

struct Row {
  Span span;
  std::vector<Item> items;
  /// The number of the gap before its first item. The gap after its last is `items.size()` more.
  std::size_t first_gap = 0;
  /// The rows that are branches beside it, itself too.
  std::vector<std::size_t> siblings;
  /// It is within a negative lookahead, so a wider row makes a narrower regex.
  bool is_negated = false;
  bool is_in_lookahead = false;
};

/// The items of a row from `first` up to `end`.
struct Site {
  const Row* row = nullptr;
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] std::span<const Item> items() const {
    return std::span(row->items).subspan(first, end - first);
  }
  /// For no items, the place where one would go.
  [[nodiscard]] Span span() const;
  [[nodiscard]] bool captures() const;
  /// How many of its items capture, not counting the first.
  [[nodiscard]] float further_captures() const;
  [[nodiscard]] bool is_whole_row() const { return first == 0 && end == row->items.size(); }
};

class Outline {
 public:
  explicit Outline(source::Source read);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  [[nodiscard]] std::string text_of(Span span) const;

  source::Source source;
  std::vector<Row> rows;
  /// The rows of the whole regex.
  std::vector<std::size_t> branches;
  std::size_t gap_count = 0;
  /// How many brackets have letters of only one case; at least 1.
  std::size_t cased_classes = 0;
  /// Of the whole regex.
  std::uint32_t least_width = 0;
  /// Whether an alignment's yes and no are those of the engine.
  bool is_exact = true;

 private:
  std::vector<std::size_t> add_branches(const Node& body, const Row& outer);
  Item item_of(const Node& node, const Row& outer);

  /// For each capture that has closed.
  std::vector<std::vector<std::size_t>> captured_;
};

/// The row without the flags and anchors that start it, and the anchors that end it.
[[nodiscard]] Site body_of(const Row& row);

/// The character that closes a bracket or a quote, or 0.
[[nodiscard]] char32_t closer_of(char32_t opener);

// What a class holds, going by its ASCII members.
[[nodiscard]] bool is_digits(const Item& item);
[[nodiscard]] bool is_letters(const Item& item);
/// Whether the row is one branch of a range of numbers, as `1\d` is in `1\d|2[0-3]`.
[[nodiscard]] bool is_part_of_range(const Outline& outline, const Row& row);
/// Punctuation and spaces.
[[nodiscard]] bool is_separator(const Item& item);

}  // namespace inferex::repair
