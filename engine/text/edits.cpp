#include "engine/text/edits.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace inferex {
namespace {

using Units = std::vector<std::u32string_view>;

/// Past a table of this size, all between the shared start and the shared end is one edit.
constexpr std::size_t most_table_cells = 1'000'000;

Units units_of(std::u32string_view text) {
  Units units;
  while (!text.empty()) {
    units.push_back(text.substr(0, text[0] == '\\' ? 2 : 1));
    text.remove_prefix(units.back().size());
  }
  return units;
}

}  // namespace

std::vector<Edit> edits_between(std::u32string_view before, std::u32string_view after) {
  const Units old_units = units_of(before);
  const Units new_units = units_of(after);
  std::span a(old_units);
  std::span b(new_units);
  std::size_t at = 0;
  for (; !a.empty() && !b.empty() && a.front() == b.front(); a = a.subspan(1), b = b.subspan(1))
    at += a.front().size();
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a = a.first(a.size() - 1);
    b = b.first(b.size() - 1);
  }
  // The length of the longest subsequence that the rests of the two share.
  const std::size_t width = b.size() + 1;
  const bool aligns = (a.size() + 1) * width <= most_table_cells;
  std::vector<std::uint16_t> shared(aligns ? (a.size() + 1) * width : 0);
  for (std::size_t i = aligns ? a.size() : 0; i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      shared[(i * width) + j] =
          a[i] == b[j] ? static_cast<std::uint16_t>(shared[((i + 1) * width) + j + 1] + 1)
                       : std::max(shared[((i + 1) * width) + j], shared[(i * width) + j + 1]);
    }
  }
  std::vector<Edit> edits;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const bool has_both = i < a.size() && j < b.size();
    if (aligns && has_both && a[i] == b[j]) {
      at += a[i++].size();
      ++j;
      continue;
    }
    if (edits.empty() || edits.back().end != at) edits.push_back({at, at, {}});
    const bool adds = has_both
                          ? aligns && shared[(i * width) + j + 1] >= shared[((i + 1) * width) + j]
                          : j < b.size();
    if (adds) {
      edits.back().text += b[j++];
    } else {
      edits.back().end = at += a[i++].size();
    }
  }
  return edits;
}

}  // namespace inferex
