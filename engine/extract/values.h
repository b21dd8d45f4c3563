// What a value itself may look like: anything up to a delimiter, a class, a shape or a format.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/extract/sample.h"
#include "engine/regex/regex.h"

namespace inferex::extraction {

struct ValuePattern {
  enum class Sort : std::uint8_t {
    open,   ///< whatever lies before a delimiter: `\S+`, `[^,]+`
    run,    ///< one class: `\d+`
    shape,  ///< a form that could be known on its own: `[A-Z]+-\d+`
    text,   ///< the marked text itself
  };
  static constexpr int sorts = 4;

  Regex regex;
  float cost = 0;
  Sort sort = Sort::open;
  /// It ends as soon as the right context allows.
  bool is_lazy = false;
  /// Takes the place of `regex` after a double quote, for a column whose cells are quoted at need.
  std::optional<Regex> when_quoted;
};

/// Cheapest first. Some may fail on a mark.
[[nodiscard]] std::vector<ValuePattern> value_patterns(const Sample& sample);

}  // namespace inferex::extraction
