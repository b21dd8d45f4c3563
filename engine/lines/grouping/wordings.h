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

struct Symbol {
  /// 0 for a slot.
  Key word = 0;
  /// It says what happened, or is the key of a value.
  bool is_telling = false;
  /// It stands where names do: in quotes or brackets, or after a colon or a word such as "user".
  bool is_cued = false;

  [[nodiscard]] bool is_slot() const { return word == 0; }
};

struct Wording {
  /// Only messages with the same header can merge.
  Key header = 0;
  std::vector<Symbol> symbols;
  std::size_t lines = 0;

  /// Replaces the symbols.
  void read(std::span<const Token> tokens);
  [[nodiscard]] Key key() const;
  [[nodiscard]] std::size_t word_count() const;
};

/// Takes distinct wordings. Returns, for each, the index of the one that now stands for its kind.
[[nodiscard]] std::vector<std::uint32_t> merge_wordings(std::vector<Wording>& wordings,
                                                        const std::stop_token& stop);

}  // namespace inferex::grouping
