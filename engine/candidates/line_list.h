#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>

#include "engine/candidates/evidence.h"
#include "engine/regex/regex.h"

namespace inferex {

struct LineList {
  Regex regex;
  std::size_t bytes = 0;
};

/// The lines that `filter` matches, as an alternation. Nothing when that would be too long.
[[nodiscard]] std::optional<LineList> list_of(Lines lines, const Regex& filter,
                                              std::size_t max_bytes, const std::stop_token& stop);

}  // namespace inferex
