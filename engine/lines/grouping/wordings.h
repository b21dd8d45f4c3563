// Which messages are of one kind. A wording is a message's words, with a slot for each run of
// values. Wordings that differ only where a name may stand, as a user's does, are merged, and that
// place becomes a slot too.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/lines/grouping/bytes.h"
#include "engine/lines/grouping/words.h"

namespace inferex::grouping {

/// How strongly its surroundings suggest that a word is a name.
enum class Cue : std::uint8_t {
  none,
  weak,    ///< after a preposition or a colon
  strong,  ///< in quotes or brackets, or after a word such as "user"
};

struct Symbol {
  /// 0 for a slot.
  Key word = 0;
  /// It says what happened, or is the key of a value.
  bool is_telling = false;
  /// A mark joins it to a value, as in `gateway:8080`.
  bool is_attached = false;
  Cue cue = Cue::none;
  /// Counts the outermost quotes and brackets from 1. 0 outside them.
  std::uint8_t enclosure = 0;

  [[nodiscard]] bool is_slot() const { return word == 0; }
};

struct Wording {
  /// Only messages with the same header can merge.
  Key header = 0;
  std::vector<Symbol> symbols;
  /// As `Content-Type: text/html` does.
  bool starts_with_key = false;
  std::size_t lines = 0;
  /// How many others have merged into it.
  std::size_t merged = 0;

  /// Replaces the symbols.
  void read(std::span<const Token> tokens);
  [[nodiscard]] Key key() const;
  [[nodiscard]] std::size_t word_count() const;
};

/// Takes distinct wordings. Returns, for each, the index of the one that now stands for its kind.
[[nodiscard]] std::vector<std::uint32_t> merge_wordings(std::vector<Wording>& wordings,
                                                        const std::stop_token& stop);

}  // namespace inferex::grouping
