// The lines on which rules are compared: all of a short document, or a fixed share of a long one.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "engine/extract/place.h"
#include "engine/extract/view.h"

namespace inferex::extraction {

struct Sample {
  /// There must be a mark, and both lists must be sorted.
  Sample(std::span<const std::string_view> document, std::span<const Place> marked,
         std::span<const Place> unmarked);

  [[nodiscard]] std::size_t line_of(Offset at) const;
  [[nodiscard]] Span span_of(const Place& place) const;
  /// Whether an unmark forbids the value.
  [[nodiscard]] bool is_struck(Span value) const;

  /// Where each line is in the document, ascending.
  std::vector<std::size_t> numbers;
  std::vector<std::string_view> texts;
  View forward;
  View backward;
  // All in the forward view.
  std::vector<Span> lines;
  std::vector<Span> marks;
  std::vector<Span> unmarks;
  /// The kinds of all its characters.
  Kinds kinds = 0;
};

/// Whether the unmark forbids the value. One that overlaps a mark forbids only its own extent.
[[nodiscard]] bool strikes(const Place& unmark, const Place& value, std::span<const Place> marks);

}  // namespace inferex::extraction
