// The regex of one format, printed and checked against each of its lines.
#pragma once

#include <optional>
#include <stop_token>

#include "engine/automata/matcher.h"
#include "engine/dialects/print.h"
#include "engine/formats/catalogue.h"
#include "engine/lines/grouping/groups.h"

namespace inferex {

struct FormatRegex {
  Pattern pattern;
  /// What the pattern matches.
  Regex language;
  Matcher matcher;
  /// The catalogue's row, if one describes the whole line.
  const formats::Format* format = nullptr;
};

/// Sketches a few of the lines, and adds those that it misses. Nothing if the dialect cannot say
/// it.
[[nodiscard]] std::optional<FormatRegex> fit_by_sketch(Lines lines, const grouping::Group& group,
                                                       const grouping::Grouping& grouping,
                                                       const PrintOptions& options,
                                                       const std::stop_token& stop);

/// Nothing unless the lines are a few words that repeat.
[[nodiscard]] std::optional<FormatRegex> fit_by_list(Lines lines, const PrintOptions& options);

/// Plain inference, which knows the catalogue and takes a negative as a rule. Nothing if it finds
/// only a rough fit, or has to list the negatives.
[[nodiscard]] std::optional<FormatRegex> fit_by_search(Lines lines, Lines negatives,
                                                       const PrintOptions& options,
                                                       const std::stop_token& stop);

}  // namespace inferex
