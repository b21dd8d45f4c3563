// Where rows that have stopped agreeing agree again.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "engine/fields/items.h"

namespace inferex {

/// What is left to read of each line.
using Rows = std::vector<Items>;

/// Whether the first item of every row is there, and passes the test.
template <class Test>
[[nodiscard]] bool all_start(const Rows& rows, const Test& test) {
  return std::ranges::all_of(rows, [&](Items row) { return !row.empty() && test(row.front()); });
}

[[nodiscard]] bool all_empty(const Rows& rows);
[[nodiscard]] bool start_same(const Rows& rows);
/// The same text, the same bracket or quote, spaces, or values of one kind.
[[nodiscard]] bool start_alike(const Rows& rows);
[[nodiscard]] Rows after_first(Rows rows);

/// All before the first space.
[[nodiscard]] Items first_word(Items row);
[[nodiscard]] Items without_last_space(Items row);
[[nodiscard]] std::size_t spaces_in(Items row);
/// Capitalised words, as in `Mary O'Neil` or `Rio de Janeiro`.
[[nodiscard]] bool is_proper_name(Items row);

/// What each row holds before the next anchor: an item that all have, and after which they go on
/// alike for so long that it is hardly chance. With no anchor, that is all. Some gap is not empty.
/// Rows that `may_be_prose` share words and numbers by chance.
[[nodiscard]] Rows gaps_in(const Rows& rows, bool may_be_prose);

}  // namespace inferex
