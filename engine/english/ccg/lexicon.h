#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/english/ccg/category.h"
#include "engine/english/ccg/symbol.h"

namespace inferex::english {

/// A category and a term, written as in `R/R optional(x)`.
struct Meaning {
  explicit Meaning(std::string_view text);

  Symbol whole;
  Symbol category_name;
  Category category;
  /// Left as text until a parse uses it.
  std::string_view term;
};

struct Entry {
  /// Words and placeholders, separated by spaces.
  Symbol phrase;
  const Meaning* meaning = nullptr;
  /// Added to the score whatever the weights say.
  float prior = 0;
  /// The term is to be wrapped in `some`.
  bool plural = false;
  const Entry* next_of_phrase = nullptr;
};

/// Words that make up a written phrase are more likely that phrase than anything else.
inline constexpr float prior_per_joint = 0.8F;

/// The category of an entry that says how freely a word can be skipped.
inline constexpr Category skipped_word("_");

/// Phrases and what they can mean. Entries and meanings never move.
class Lexicon {
 public:
  /// A phrase, or the start of a longer one.
  struct Prefix {
    const Entry* entries = nullptr;
  };

  Lexicon() = default;
  // A copy would point into the original.
  Lexicon(Lexicon&&) noexcept = default;

  const Meaning& add_meaning(std::string_view text);
  /// An empty phrase makes a silent entry: a rule that changes the type of its argument.
  Entry& add(std::string_view phrase, const Meaning& meaning, float prior, bool plural = false);

  /// Takes the hash of the phrase so far.
  [[nodiscard]] const Prefix* find(std::uint64_t hash) const { return find_in(prefixes_, hash); }
  [[nodiscard]] std::span<const Entry* const> silent_entries() const { return silent_; }
  [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

  [[nodiscard]] bool knows(std::string_view word) const;
  [[nodiscard]] std::span<const std::string_view> words() const { return words_; }

 private:
  std::string_view keep(std::string_view text);

  std::deque<std::string> text_blocks_;
  std::deque<Meaning> meanings_;
  std::deque<Entry> entries_;
  std::vector<const Entry*> silent_;
  ByHash<Prefix> prefixes_{1 << 15};
  ByHash<bool> known_{1 << 12};
  std::vector<std::string_view> words_;
};

/// Reads the format that docs/english-model.md describes.
[[nodiscard]] Lexicon read_lexicon(std::string_view text);

}  // namespace inferex::english
