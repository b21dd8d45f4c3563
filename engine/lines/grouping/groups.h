// Sorts lines into kinds, before any regex is sought. Messages, as in a log, are of one kind when
// they have the same words after the header (header.h, wordings.h). Short values, as in a column,
// are of one kind when they have the same shape (shapes.h). sketch.h then writes a kind's regex.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/lines/grouping/header.h"
#include "engine/lines/sample.h"

namespace inferex::grouping {

/// Indexes of lines, in order.
using Members = std::vector<std::uint32_t>;

struct Group {
  Members members;
  /// Which of the headers its lines start with.
  std::optional<std::size_t> header;
  bool holds_values = false;
  /// For values that break a habit of their kind, how: "unusual length".
  std::string_view lapse;
};

struct Grouping {
  /// Every line is in one. The largest come first, and then the earliest.
  std::vector<Group> groups;
  std::vector<Header> headers;
  /// For each header, some lines that have it.
  std::vector<std::vector<std::string_view>> header_samples;
};

/// Takes valid UTF-8. Throws Cancelled.
[[nodiscard]] Grouping group_lines(Lines lines, const std::stop_token& stop);

}  // namespace inferex::grouping
