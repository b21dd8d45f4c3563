// A message as words, values, marks and spaces. A value is a token that would differ in another
// message of the same kind, going by its look alone: `10.0.0.7:22`, `/tmp/a`, `Monday`.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/lines/grouping/vocabulary.h"

namespace inferex::grouping {

struct Token {
  enum class Kind : std::uint8_t { space, mark, word, value };

  std::string_view text;
  Kind kind = Kind::mark;
  Meaning meaning = Meaning::unknown;

  [[nodiscard]] bool is_filler() const { return kind == Kind::space || kind == Kind::mark; }
};

/// Replaces `tokens`. They cover the text, and never cut a character.
void tokenize(std::string_view text, std::vector<Token>& tokens);

/// Whether they end in `key=` or `"key":`, and the key is not one for a message, as `msg` is.
[[nodiscard]] bool ends_in_key(std::span<const Token> tokens);

/// Whether it starts like a date or a time of day: `2024-01-05`, `17/06/09`, `09:41`.
[[nodiscard]] bool is_stamp(std::string_view text);

}  // namespace inferex::grouping
