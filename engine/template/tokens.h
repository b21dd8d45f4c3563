// The small pieces of a regex, for those who describe, compare and widen it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex {

/// One class, or one character, with a count.
struct CharRun {
  CharSet members;
  std::uint32_t min = 1;
  std::uint32_t max = 1;
};

[[nodiscard]] std::optional<CharRun> as_run(const Regex& regex);

/// `[members]+`, or with `min` 0, `[members]*`.
[[nodiscard]] Regex run_of(const CharSet& members, std::uint32_t min = 1);

/// An alternation of literals, such as `INFO|WARN`.
[[nodiscard]] bool is_enum(const Regex& regex);

/// Whether it holds a digit, an ASCII letter or a character past ASCII.
[[nodiscard]] bool has_alphanumerics(const CharSet& members);

/// The factors of a concatenation, with literals cut into words, numbers, spaces and single marks.
[[nodiscard]] std::vector<Regex> tokens_of(const Regex& regex);

}  // namespace inferex
