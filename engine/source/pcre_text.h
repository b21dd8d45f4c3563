// A tree spelled for PCRE2, for run.cpp. Every class is listed and every anchor spelled out, so no
// flag or table of PCRE2 takes part.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/source/run.h"

namespace inferex::source {

enum class Callouts : std::uint8_t { none, at_end, at_parts };

struct PcreText {
  /// One of the source's groups, as a group of the pattern.
  struct Capture {
    const Node* node;
    std::size_t group;
    /// If not 0, it counts only within this other group: JavaScript clears it at each turn.
    std::size_t turn;
  };
  std::string pattern;
  std::vector<Capture> captures;
  /// The group that stands where Vim's `\ze` does, or 0.
  std::size_t match_end = 0;
  /// The part that each `(?C)` stands before, by where the callout ends.
  std::map<std::size_t, const Node*> parts;
  /// Whether one step can pass over much text, as in a lookahead.
  bool scans = false;
  /// Whether PCRE2 must move the start along itself, with a fresh count of steps each time.
  bool has_verbs = false;
};

/// PCRE2 refuses halves of surrogate pairs, so they are moved up by this much.
inline constexpr char32_t unit_shift = 0x100000;

/// The result holds for texts in `alphabet`, which keeps Unicode's classes short. Throws
/// InputError.
[[nodiscard]] PcreText pcre_text(const Source& source, Extent extent, const CharSet& alphabet,
                                 Callouts callouts);

}  // namespace inferex::source
