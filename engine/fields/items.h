// A line as a reader sees it: words, marks, spaces, and what stands in quotes or brackets. A time
// or an address is one word, whatever marks it holds.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/lines/grouping/vocabulary.h"

namespace inferex {

struct Item {
  enum class Kind : std::uint8_t {
    space,
    mark,
    colour,  ///< a terminal's code for one
    enclosure,
    plain,     ///< a word that a sentence may hold
    symbol,    ///< `-`, `*`
    capitals,  ///< `GET`
    code,      ///< `eth0`, `/tmp/a`, `12ms`
    number,
    level,
    time,
    address,
  };

  std::u32string_view text;
  Kind kind = Kind::mark;
  grouping::Meaning meaning = grouping::Meaning::unknown;
  /// Between an enclosure's two marks.
  std::vector<Item> inside;

  [[nodiscard]] bool is_word() const { return kind >= Kind::plain; }
  [[nodiscard]] bool is_space() const { return kind == Kind::space; }
  [[nodiscard]] bool is_quoted() const {
    return kind == Kind::enclosure && (text[0] == '"' || text[0] == '\'');
  }
};

using Items = std::span<const Item>;

[[nodiscard]] std::u32string_view text_of(Items items);

class ItemReader {
 public:
  /// With `cuts_paths`, the segments and the query of a URL are words of their own.
  explicit ItemReader(bool cuts_paths);

  /// The items cover the text, and are views into it.
  [[nodiscard]] std::vector<Item> read(std::u32string_view text, int depth = 0);

 private:
  [[nodiscard]] Item known_value(std::u32string_view text, bool follows_colon);
  [[nodiscard]] std::size_t word_length(std::u32string_view text) const;
  [[nodiscard]] Item word(std::u32string_view text);

  std::u32string_view marks_;
  bool cuts_paths_;
  Matcher number_;
  Matcher own_timestamp_;
  Matcher time_after_date_;
  Matcher time_ending_;
};

}  // namespace inferex
