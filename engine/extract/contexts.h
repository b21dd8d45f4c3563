// What may tell where a value starts, or where it ends: the text beside it, or its place in the
// line. Each context holds at every mark.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "engine/extract/path.h"
#include "engine/extract/sample.h"

namespace inferex::extraction {

enum class Side : std::uint8_t { left, right };

/// What a context goes by. One context may stand for several that hold at the same sites.
namespace basis {
inline constexpr std::uint8_t key = 1;
inline constexpr std::uint8_t punctuation = 2;
/// The count of spaces, commas, tabs or the like, in which rows are written.
inline constexpr std::uint8_t column = 4;
/// The count of any other character.
inline constexpr std::uint8_t count = 8;
inline constexpr std::uint8_t width = 16;
inline constexpr int bits = 5;
}  // namespace basis

struct Context {
  /// The text that it takes at each site, in the forward view, ordered by the value's side of it.
  std::vector<Span> sites;
  Pieces pieces;
  float cost = 0;
  std::uint8_t bases = 0;
  /// The cost of the cheapest that it stands for which goes by a key.
  float key_cost = std::numeric_limits<float>::infinity();
};

/// Contexts that grow outwards from the marks, a token at a time: `user=`, ` ms`, `\d+, at `.
[[nodiscard]] std::vector<Context> neighbours(const Sample& sample, Side side);

/// Contexts that count from the edge of the line: `^(?:[^,]*,){3}`, `^.{20}`, `\s+\S+$`.
[[nodiscard]] std::vector<Context> positions(const Sample& sample, Side side);

}  // namespace inferex::extraction
