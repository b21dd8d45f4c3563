// When no context tells an unmark from the marks, something else in its line must. The same
// goes for the header of a table, which nobody should have to strike out.
#pragma once

#include <functional>
#include <vector>

#include "engine/extract/rule.h"
#include "engine/extract/sample.h"

namespace inferex::extraction {

struct Filter {
  /// Whether a value stays, given the one before it in the sample, which may be empty.
  std::function<bool(Span value, Span previous)> keeps;
  /// Makes the rule do the same. False if the dialect cannot say that for this rule.
  std::function<bool(Rule&)> apply;
  float cost = 0;
};

/// Each keeps every mark: a word or a digit in the line, a start that it lacks, a text that the
/// value is not, or the first value of a line alone.
[[nodiscard]] std::vector<Filter> filters_for(const Sample& sample, Dialect dialect);

}  // namespace inferex::extraction
