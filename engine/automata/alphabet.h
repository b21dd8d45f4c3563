// Characters that no set of a regex tells apart act as one letter of its automaton.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/automata/ascii_mask.h"
#include "engine/regex/char_set.h"

namespace inferex::automata {

/// The letters within ASCII, numbered from 0.
struct AsciiAlphabet {
  /// Each of `singles` is a letter of its own.
  AsciiAlphabet(AsciiMask singles, std::span<const AsciiMask> sets);

  std::array<std::uint8_t, ascii_size> letter_of{};
  /// One character of each letter.
  AsciiMask representatives;
  std::size_t size = 0;
};

/// The letters past ASCII, numbered from 0.
class WideAlphabet {
 public:
  WideAlphabet(std::span<const char32_t> singles, std::span<const CharSet> sets);

  [[nodiscard]] std::size_t letter_of(char32_t c) const;
  [[nodiscard]] CharSet members(std::size_t letter) const;
  /// One character of each letter, a visible one where that is easy to find.
  [[nodiscard]] std::span<const char32_t> representatives() const { return representatives_; }

 private:
  [[nodiscard]] std::size_t interval_of(char32_t c) const;
  [[nodiscard]] CharSet::Range interval(std::size_t index) const;
  void split_by(std::span<const CharSet::Range> ranges, std::uint32_t& letter_count);
  void choose_representatives(std::uint32_t letter_count);

  /// Where each interval starts, and its letter.
  std::vector<char32_t> starts_;
  std::vector<std::uint32_t> letters_;
  std::vector<char32_t> representatives_;
};

}  // namespace inferex::automata
