// The one catalogue of known formats, for samples, English and naming. Its rows are the text files
// in `catalogue/` (docs/formats.md), compiled into static tables. A row has variants, the regexes
// that an expert might write, and a sign, which says what counts as evidence for the format.
// Everything here is thread-safe.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::formats {

enum class Use : std::uint8_t {
  anywhere,  ///< recognised alone, or as a field of a longer line
  alone,     ///< recognised only as a whole sample
  named,     ///< only asked for in English
  part,      ///< only referred to by other rows
};

enum class Frequency : std::uint8_t { common, known, rare };

struct Variant {
  /// The phrases that ask for it in English.
  std::vector<std::string_view> modifiers;
  /// Whether it validates ranges or rules.
  bool checked = false;
};

class Format {
 public:
  constexpr explicit Format(std::uint16_t index) : index_(index) {}

  /// Its place in `catalogue()`, which changes with the rows. The id does not.
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] std::string_view id() const;
  /// With its article: "a UK postcode".
  [[nodiscard]] std::string_view name() const;
  /// A name for a capture.
  [[nodiscard]] std::string_view group() const;
  [[nodiscard]] Use use() const;
  [[nodiscard]] Frequency frequency() const;
  [[nodiscard]] std::vector<std::string_view> other_names() const;
  [[nodiscard]] std::vector<std::string_view> examples() const;
  [[nodiscard]] std::vector<std::string_view> near_misses() const;
  /// Patterns with a named group for each field, if it is a record of several values.
  [[nodiscard]] std::vector<std::string_view> fields() const;
  /// The same for the parts of one value, such as the year, month and day of a date.
  [[nodiscard]] std::vector<std::string_view> parts() const;
  /// In order of preference.
  [[nodiscard]] std::vector<Variant> variants() const;
  /// The variant to write when there are no values.
  [[nodiscard]] std::size_t usual_variant() const;

 private:
  std::uint16_t index_;
};

/// Sorted by id.
[[nodiscard]] std::span<const Format> catalogue();
[[nodiscard]] const Format* find(std::string_view id);

/// The rows of use `anywhere`, and `alone` too if asked, whose sign may start every one of the
/// texts, going by their outlines. No text may be empty.
[[nodiscard]] std::vector<const Format*> starting(std::span<const std::u32string_view> texts,
                                                  bool alone_too);

/// The length of the longest prefix that fits the sign and does not end between two letters or two
/// digits of `text`, or 0. Scripts without case have no spaces, so a prefix may end inside them.
[[nodiscard]] std::size_t longest_sign(const Format& format, std::u32string_view text);

/// -ln P(value) when the sign's automaton is walked at random: each edge, and stopping, is equally
/// likely, and then each character of the edge. Nothing if the value does not fit the sign.
[[nodiscard]] std::optional<float> surprise(const Format& format, std::u32string_view value);

/// Whose checked variants come first.
enum class Checks : std::uint8_t { none, parts, all };

/// What a description asks of a format.
struct Wishes {
  /// Variants with these modifiers come first, in every row. A later one outranks all before it.
  std::vector<std::string_view> modifiers;
  Checks checks = Checks::parts;
};

struct Spelling {
  Regex regex;
  /// How many steps it is from the first choice.
  unsigned rank = 0;
  /// Whether it uses a checked variant.
  bool checked = false;
  /// Which of the wished modifiers it has.
  std::bitset<64> granted;
};

/// Up to `most` regexes that match all the values: the preferred one, then those that differ from
/// it in one choice or take every checked variant at once. References to one row within a variant
/// share a choice, made on the text that they took; with no text, it is the usual variant.
/// With negatives, only those that reject as many as any can, with the fewest changes first.
/// With wishes, each part that has a group is captured under that name.
[[nodiscard]] std::vector<Spelling> spellings(const Format& format,
                                              std::span<const std::u32string_view> values,
                                              std::span<const std::u32string_view> negatives,
                                              std::size_t most, const Wishes* wishes = nullptr);

/// The regex in which `choose` picks the variant of the format, and of each row that it refers to.
[[nodiscard]] Regex spell(const Format& format,
                          const std::function<std::size_t(const Format&)>& choose);

}  // namespace inferex::formats
