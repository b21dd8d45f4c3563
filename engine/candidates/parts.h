// Takes regexes apart, for those who describe, compare and widen them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/template/hypothesis.h"

namespace inferex {

/// One factor of a format: constant text or a field.
struct Piece {
  Regex regex;
  /// For a well-known format, a group name ("ip") and its words ("an IPv4 address").
  std::string_view name;
  std::string_view meaning;
};

using Format = std::vector<Piece>;

/// The lines of a template: one format, or each of an alternation. They view its names.
[[nodiscard]] std::vector<Format> formats_in(const Template& shape);
[[nodiscard]] Template template_for(const std::vector<Format>& formats);

/// One class, or one character, with a count.
struct CharRun {
  CharSet members;
  std::uint32_t min = 1;
  std::uint32_t max = 1;

  [[nodiscard]] Regex regex() const { return Regex::repeat(Regex::set(members), min, max); }
};

[[nodiscard]] std::optional<CharRun> as_run(const Regex& regex);

/// An alternation of literals, such as `INFO|WARN`.
[[nodiscard]] bool is_enum(const Regex& regex);

/// Whether it holds a digit, an ASCII letter or a character past ASCII.
[[nodiscard]] bool has_alphanumerics(const CharSet& members);

/// The class that a person would write for these characters: a digit stands for every digit.
[[nodiscard]] CharSet class_for(const CharSet& seen);

[[nodiscard]] Regex joined(std::span<const Piece> parts);

/// The factors of a concatenation, as nameless parts.
[[nodiscard]] Format parts_of(const Regex& regex);

/// The same format, with each nameless part cut into its factors.
[[nodiscard]] Format taken_apart(const Format& format);

/// The hypothesis's formats, each part in normal form, or if it has none, those of its regex.
[[nodiscard]] std::vector<Format> formats_of(const Hypothesis& hypothesis);

/// The factors of a concatenation, with literals cut into words, numbers, spaces and single marks.
[[nodiscard]] std::vector<Regex> tokens_of(const Regex& regex);

}  // namespace inferex
