// Comparisons of candidates' languages, on a budget that keeps a cancel prompt.
#pragma once

#include <optional>
#include <string>

#include "engine/regex/regex.h"

namespace inferex {

enum class Relation { same, stricter, looser, other };

/// How a regex differs from a reference. Each line is a shortest one.
struct Comparison {
  std::optional<std::u32string> gained;
  std::optional<std::u32string> lost;

  [[nodiscard]] bool same() const { return !gained && !lost; }
  [[nodiscard]] Relation relation() const {
    if (gained) return lost ? Relation::other : Relation::looser;
    return lost ? Relation::stricter : Relation::same;
  }
};

/// Nothing when the answer is too costly.
[[nodiscard]] std::optional<Comparison> compare(const Regex& regex, const Regex& reference);

/// False too when the answer is too costly.
[[nodiscard]] bool surely_includes(const Regex& outer, const Regex& inner);

}  // namespace inferex
