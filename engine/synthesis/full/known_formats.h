// Formats that a programmer knows on sight, and writes the same way whatever the samples show.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "engine/synthesis/full/frontier.h"

namespace inferex::full {

struct KnownFormat {
  std::string_view name;
  std::string_view meaning;
  std::string_view pattern;
  /// What a value can start with, and must hold: cheap tests that spare parsing the pattern.
  Atoms starts;
  Atoms needs;
  /// What the values must look like, where that is narrower than `pattern`.
  std::string_view evidence = {};
  /// What the line must start with, right up to the value.
  std::string_view follows = {};
};

[[nodiscard]] std::span<const KnownFormat> known_formats();
[[nodiscard]] const Regex& printed_regex(const KnownFormat& format);

/// Calls `visit` with each format that the lines go on with, and what it takes from them.
void find_known_formats(const Frontier& frontier,
                        const std::function<void(const KnownFormat&, Values)>& visit);

void offer_known_format(const Offers& offers, const KnownFormat& format);

/// Whether a format made of words, such as a month, starts here.
[[nodiscard]] bool starts_with_known_word(const Value& value);

}  // namespace inferex::full
