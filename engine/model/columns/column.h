// A column is the text that one factor would take from each sample: `09`, `23` and `14` for the
// hours of three times. The grammar decides from it what to offer, and the features describe it.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/columns/named_enum.h"
#include "engine/model/columns/value.h"

namespace inferex::model {

INFEREX_NAMED_ENUM(Content, digits, lower, upper, capitalised, camel, letters, hex, lower_digits,
                   upper_digits, alnum, foreign, blanks, symbols,
                   numeric,  // digits and punctuation
                   name,     // letters and punctuation, perhaps digits
                   words,    // letters and blanks, perhaps digits
                   prose)

// How alike the values' sequences of tokens are.
INFEREX_NAMED_ENUM(Layout, one_token, same_short, same_long, same_punctuation, two, many)

// What a cut falls between, from the most natural place to the least.
INFEREX_NAMED_ENUM(Boundary, field,
                   joint,  // at punctuation between two numbers, as in a time
                   letter_digit, case_change, inside_word, inside_number,
                   inside_run,   // of blanks, or of one repeated character
                   inside_code,  // a token in which letters and digits alternate
                   inside_hash)

// What the lines go on with after a column.
INFEREX_NAMED_ENUM(Agreement, same_separator, same_kind, separator_or_end, separators, text_or_end,
                   mixed)

// Whether the rest of each line has as many blank-separated fields as the others, and whether it is
// mostly words in lower case.
INFEREX_NAMED_ENUM(Alignment, last_field, equal, equal_prose, ragged, ragged_prose)

/// Where in a search a column starts.
struct Setting {
  /// How deep in groups and lists the search is.
  unsigned depth = 0;
  /// What no class may hold: the separators of the lists round the search.
  Atoms forbidden = atom::none;
  bool starts_search = false;
  bool ends_search = false;
  Alignment alignment{};
  /// In some line the current field looks hexadecimal.
  bool among_hex = false;
  /// See Samples::are_regrouped.
  bool is_regrouped = false;
};

/// The statistics are of the values that are not empty, of which there must be one.
struct Column {
  explicit Column(std::vector<Value> all, const Setting& setting = {});

  std::vector<Value> values;
  Setting setting;
  std::uint32_t present = 0;
  /// Counted up to `most_distinct`.
  std::uint32_t distinct = 0;
  static constexpr std::uint32_t most_distinct = 9;
  Position shortest = 0;
  Position longest = 0;
  Atoms atoms = atom::none;
  Atoms in_every_value = atom::all;
  Atoms first_atoms = atom::none;
  Atoms next_atoms = atom::none;
  std::uint32_t digit_count = 0;
  std::uint32_t letter_count = 0;
  std::uint32_t blank_count = 0;
  std::uint32_t other_count = 0;
  Content content{};
  Layout layout{};
  /// The least natural place at which it ends in any line.
  Boundary boundary{};
  Agreement agreement{};

  [[nodiscard]] bool optional() const { return present < values.size(); }
  [[nodiscard]] bool constant() const { return distinct == 1; }
  [[nodiscard]] bool uniform() const { return layout <= Layout::same_long; }
  [[nodiscard]] bool takes_all() const { return setting.starts_search && setting.ends_search; }
  [[nodiscard]] std::uint32_t char_count() const {
    return digit_count + letter_count + blank_count + other_count;
  }
  /// A number and its unit that only some lines have, as `2h` in `2h5m`.
  [[nodiscard]] bool is_optional_unit() const;
  [[nodiscard]] const Value& first_present() const;
  [[nodiscard]] std::vector<Value> present_values() const;
  /// Sorted.
  [[nodiscard]] std::vector<std::u32string_view> distinct_texts() const;
  /// How many of the first value's words, after its start, are in every value; counted up to 3.
  [[nodiscard]] unsigned shared_words() const;
};

/// Where a cut just before this position would fall.
[[nodiscard]] Boundary boundary_at(const Value& value, Position at);

/// Whether it holds a tab or two blanks in a row, other than as the line's indentation.
[[nodiscard]] bool holds_gap(const Value& value);

/// Whether its brackets and quotes pair up.
[[nodiscard]] bool is_balanced(const Value& value);

/// Whether it looks made up on the spot: it recites `123`, `9876` or `abc`, or stutters, `aaa`.
[[nodiscard]] bool recites(const Value& value);
[[nodiscard]] bool stutters(const Value& value);

}  // namespace inferex::model
