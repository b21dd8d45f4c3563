// The coarse descriptions of text and factors by which the cost model's tables are indexed.
#pragma once

#include <cstdint>

namespace inferex::full {

/// What kind of selection this is. Each has its own corrections to the shared weights.
enum class Scope : std::uint8_t {
  shared,
  deliberate,  ///< short values with negatives, written to teach
  single,
  made_up,  ///< short values that look typed to show a pattern
  few,      ///< two or three other short values
  codes,    ///< short values of up to three tokens
  values,   ///< other short values
  lines,
  logs,  ///< long lines with a time of day
  count
};

/// What stands next to a column in every line.
enum class Neighbour : std::uint8_t {
  edge,
  space,
  digit,
  letter,
  equals,
  colon,
  bracket,
  quote,
  slash,
  dash,
  dot,
  underscore,
  comma,
  other,
  mixed,
  count
};

enum class Content : std::uint8_t {
  digits,
  lower,
  upper,
  capitalised,
  letters,
  hex,
  lower_digits,
  upper_digits,
  alnum,
  foreign,
  blanks,
  symbols,
  numeric,  ///< digits and punctuation
  name,     ///< letters and punctuation, perhaps digits
  words,    ///< letters and blanks, perhaps digits
  prose,
  count
};

/// Content, for tables that would otherwise be too sparse.
enum class Broad : std::uint8_t { digits, upper, letters, alnum, symbols, text, count };

/// How much the values of a column vary.
enum class Evidence : std::uint8_t {
  lone,
  same_few,
  same_many,
  two,
  two_repeated,
  three,
  several,
  many,
  count
};

/// How alike the values' sequences of tokens are.
enum class Shapes : std::uint8_t {
  one_token,
  same_short,
  same_long,
  same_punctuation,
  two,
  many,
  count
};

/// Whether the rest of each line has as many blank-separated fields as the others, and whether it
/// is mostly words in lower case.
enum class Alignment : std::uint8_t { last_field, equal, equal_prose, ragged, ragged_prose, count };

/// The most delicate place at which a column ends in any line.
enum class Boundary : std::uint8_t {
  field,
  joint,  ///< at punctuation between two numbers, as in a time
  letter_digit,
  case_change,
  inside_word,
  inside_number,
  inside_run,   ///< of blanks, or of one repeated character
  inside_code,  ///< a token in which letters and digits alternate
  inside_hash,
  count
};

/// Whether the lines go on alike after a column.
enum class Agreement : std::uint8_t {
  same_separator,
  same_kind,
  separator_or_end,
  separators,
  text_or_end,
  mixed,
  count
};

/// What the digits of equal-width values suggest about their width.
enum class Digits : std::uint8_t {
  varied,
  padded,
  shared_lead,
  shared_pair,
  low_lead,
  high_lead,
  year,
  count
};

enum class ClassKind : std::uint8_t {
  digit,
  lower,
  upper,
  hex,
  letter,
  cased_digit,
  alnum,
  word,
  dashed,
  dotted,
  script,
  any_letter,
  symbols,
  same_char,
  listed,
  non_space,
  up_to,
  up_to_or_space,
  complement,
  any,
  count
};

enum class CountKind : std::uint8_t {
  exact,
  plus,
  star,
  range,
  at_least,
  up_to,
  one_longer,
  one_shorter,
  at_least_shorter,
  count
};

enum class Token : std::uint8_t {
  number,
  lower,
  upper,
  word,
  foreign,
  space,
  padding,
  sign,
  punctuation,
  count
};

/// The kind of factor that takes several tokens, or a whole one, as if they were all alike.
enum class Lump : std::uint8_t {
  number,
  word,
  alnum,
  text,
  prose,
  known,
  list,
  alternation,
  count
};

/// How many of the lines take an optional factor.
enum class Share : std::uint8_t { one, some, all_but_one, count };

inline constexpr unsigned width_buckets = 11;

/// 1 to 6 exactly, then ever more coarsely.
constexpr unsigned width_bucket(unsigned width) {
  if (width <= 6) return width == 0 ? 0 : width - 1;
  if (width <= 10) return width <= 8 ? 6 : 7;
  if (width <= 19) return width <= 13 ? 8 : 9;
  return 10;
}

}  // namespace inferex::full
