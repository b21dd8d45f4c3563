// Formats that a programmer knows on sight, and writes the same way whatever the samples show.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/model/frontier.h"

namespace inferex::full {

struct KnownFormat {
  enum Trust : std::uint8_t {
    broad,  ///< Much text fits it by chance.
    usual,
    certain,  ///< Never taken apart, unless there are negatives.
    prefix,   ///< Certain, and the token goes on after it.
  };

  Trust trust;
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

struct FoundFormat {
  const KnownFormat* format;
  std::vector<Value> taken;
};

/// The formats that all the lines go on with.
[[nodiscard]] std::vector<FoundFormat> find_known_formats(const Frontier& frontier);

/// Whether the values are surely of this format, so that no shorter factor is worth trying.
[[nodiscard]] bool is_certain(const KnownFormat& format, Values taken);

void offer_known_format(const Offers& offers, const KnownFormat& format);

/// Whether a format made of words, such as a month, starts here.
[[nodiscard]] bool starts_with_known_word(const Value& value);

}  // namespace inferex::full
