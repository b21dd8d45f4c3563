// All that the model knows of a factor: the traits of its column, and the labels of its shape.
// features.inc lists them by family. A feature has a name, such as "after colon", by which its
// weights are stored.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/model/columns/samples.h"
#include "engine/model/features/shape.h"

namespace inferex::model {

// A character by its role, and exactly. The marks are in the order of `atom::punctuation_marks`.
INFEREX_NAMED_ENUM(Role, edge, digit, lower, upper, letter, blank, opener, closer, quote, joiner,
                   separator, assignment, other, mixed)
INFEREX_NAMED_ENUM(Mark, bang, double_quote, hash, dollar, percent, ampersand, quote, left_paren,
                   right_paren, star, plus, comma, dash, dot, slash, colon, semicolon, less, equals,
                   greater, question, at, left_bracket, backslash, right_bracket, caret, underscore,
                   backtick, left_brace, pipe, right_brace, tilde, space, tab)
INFEREX_NAMED_ENUM(Presence, one, some, all_but_one)
// What digits suggest about a number's width.
INFEREX_NAMED_ENUM(Digits, padded, all_padded, zeros, year, starts_high, starts_with_one,
                   consecutive)
INFEREX_NAMED_ENUM(Token, number, lower, upper, word, foreign, space, padding, sign, punctuation)
INFEREX_NAMED_ENUM(ShapeKind, text, choice, run, known, group, list, rule, alternation)
INFEREX_NAMED_ENUM(ClassKind, digit, lower, upper, hex, letter, lower_digit, upper_digit, alnum,
                   word, script, any_letter, symbols, same_char, seen, span, non_space, up_to,
                   up_to_or_space, complement, any)
INFEREX_NAMED_ENUM(Unseen, digits, lower, upper, underscore, dash, dot)
INFEREX_NAMED_ENUM(Lead, letter, lower, upper, capital)
// A count's bounds, against the shortest and the longest value.
INFEREX_NAMED_ENUM(Low, zero, one, shorter, seen)
INFEREX_NAMED_ENUM(High, exact, seen, longer, open)
INFEREX_NAMED_ENUM(Negatives, none, already_rejected, steering)

/// The values that a family's features range over.
struct Axis {
  std::uint32_t size = 1;
  /// Empty for the numbers from 0.
  std::string_view names;

  [[nodiscard]] constexpr std::string_view name_at(std::uint32_t index) const {
    std::string_view rest = names;
    for (; index > 0; --index) rest.remove_prefix(rest.find(',') + 1);
    rest.remove_prefix(rest.find_first_not_of(' '));
    return rest.substr(0, rest.find_first_of(", "));
  }
};

template <typename Enum>
inline constexpr Axis of_enum{
    static_cast<std::uint32_t>(std::ranges::count(names_of(Enum{}), ',')) + 1, names_of(Enum{})};

enum class Use : std::uint8_t {
  trait,  ///< describes a column
  label,  ///< describes a shape, at a cost that depends on the column
  flat,   ///< has one weight
};

enum class Family : std::uint8_t {
#define FEATURE(name, ...) name,
#include "engine/model/features/features.inc"
#undef FEATURE
};

struct FamilyLayout {
  std::string_view name;
  Use use;
  Axis first;
  Axis second;
  std::uint32_t offset = 0;

  [[nodiscard]] constexpr std::uint32_t end() const { return offset + first.size * second.size; }
};

inline constexpr auto families = [] {
  using enum Use;
  std::array all{
#define FEATURE(name, ...) FamilyLayout{#name, __VA_ARGS__},
#include "engine/model/features/features.inc"
#undef FEATURE
  };
  for (std::size_t i = 1; i < all.size(); ++i) all[i].offset = all[i - 1].end();
  return all;
}();

using FeatureId = std::uint16_t;
inline constexpr std::size_t feature_count = families.back().end();
/// The flat features come last.
inline constexpr std::size_t first_flat =
    std::ranges::find(families, Use::flat, &FamilyLayout::use)->offset;

/// A value past the end of its axis stands for the last one.
template <typename First = int, typename Second = int>
[[gnu::always_inline]] constexpr FeatureId feature(Family family, First first = {},
                                                   Second second = {}) {
  const FamilyLayout& layout = families[static_cast<std::size_t>(family)];
  const auto on = [](const Axis& axis, auto value) {
    return std::min(static_cast<std::uint32_t>(value), axis.size - 1);
  };
  return layout.offset + on(layout.first, first) * layout.second.size + on(layout.second, second);
}

struct Term {
  FeatureId feature;
  float amount;
};

/// The features of one column or shape.
class Terms {
 public:
  template <typename First = int, typename Second = int>
  [[gnu::always_inline]] Terms& add(Family family, First first = {}, Second second = {}) {
    return add_amount(1, family, first, second);
  }
  template <typename First = int, typename Second = int>
  [[gnu::always_inline]] Terms& add_amount(float amount, Family family, First first = {},
                                           Second second = {}) {
    if (amount != 0) terms_[size_++] = {feature(family, first, second), amount};
    return *this;
  }
  [[nodiscard]] std::span<const Term> all() const { return {terms_.data(), size_}; }

 private:
  /// More than a column with every mark has traits.
  std::array<Term, 160> terms_;
  std::size_t size_ = 0;
};

/// How many of the ascending steps the value has reached.
template <typename Number>
[[nodiscard]] constexpr unsigned bucket(Number value, std::initializer_list<Number> steps) {
  unsigned reached = 0;
  for (const Number step : steps) reached += value >= step ? 1 : 0;
  return reached;
}

/// The traits that all columns of these samples share.
void add_traits(const Samples& samples, Terms& terms);
void add_traits(const Column& column, const Samples& samples, Terms& terms);
/// Not those of the factors that the shape holds.
void add_labels(const Shape& shape, const Column& column, const Samples& samples, Terms& terms);

[[nodiscard]] Role role_of(Atoms atoms);
/// `one` must be a punctuation mark or a blank.
[[nodiscard]] Mark mark_of(Atoms one);
[[nodiscard]] ClassKind class_kind(const Run& run, const Column& column);
/// Whether every value starts with one word or mark, which the regex does not spell out.
[[nodiscard]] bool forgets_the_start(const Regex& regex, const Column& column);
/// What the format's sign says about a value beyond its kinds of character, in nats: a month's name
/// gains much, and "any word" nothing.
[[nodiscard]] float gain_of(const Known& known, const Column& column);

}  // namespace inferex::model
