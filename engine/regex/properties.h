// What can be read off a tree without an automaton. With `&`, `~` or `\b` the answers are bounds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex {

/// A range of counts or of lengths. `max` may be Regex::unbounded.
struct Bounds {
  std::uint32_t min = 0;
  std::uint32_t max = 0;
  bool operator==(const Bounds&) const = default;
};

/// Both saturate at Regex::unbounded.
[[nodiscard]] std::uint32_t add_counts(std::uint32_t a, std::uint32_t b);
[[nodiscard]] std::uint32_t multiply_counts(std::uint32_t a, std::uint32_t b);

[[nodiscard]] Bounds length_bounds(const Regex& regex);
[[nodiscard]] bool may_be_empty(const Regex& regex);

/// The characters that a match may start with, end with, and hold anywhere.
[[nodiscard]] CharSet first_characters(const Regex& regex);
[[nodiscard]] CharSet last_characters(const Regex& regex);
[[nodiscard]] CharSet characters_used(const Regex& regex);

/// The members of a set, or of a literal of one character.
[[nodiscard]] std::optional<CharSet> as_class(const Regex& regex);

/// Whether the next character decides every choice, when one of `follow` or the end comes after.
[[nodiscard]] bool is_deterministic(const Regex& regex, const CharSet& follow = {});

/// The factors of a concatenation, or else the regex alone.
[[nodiscard]] std::span<const Regex> factors_of(const Regex& regex);
[[nodiscard]] Regex concat_of(std::span<const Regex> factors);
/// `.*`
[[nodiscard]] Regex any_text();

[[nodiscard]] bool is_optional(const Regex& regex);
[[nodiscard]] bool is_boolean(const Regex& regex);

/// A node like `regex` over other children.
[[nodiscard]] Regex with_children(const Regex& regex, std::vector<Regex> children);

/// Applies `change` to each child. The node is shared if none of them changes.
template <class Change>
[[nodiscard]] Regex map_children(const Regex& regex, const Change& change) {
  const auto children = regex.children();
  for (auto child = children.begin(); child != children.end(); ++child) {
    Regex changed = change(*child);
    if (changed == *child) continue;
    std::vector<Regex> result(children.begin(), child);
    result.push_back(std::move(changed));
    while (++child != children.end()) result.push_back(change(*child));
    return with_children(regex, std::move(result));
  }
  return regex;
}

}  // namespace inferex
