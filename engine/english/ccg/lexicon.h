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
  Lexicon& operator=(Lexicon&&) noexcept = default;

  const Meaning& add_meaning(std::string_view text);
  /// An empty phrase makes a silent entry: a rule that changes the type of its argument.
  Entry& add(std::string_view phrase, const Meaning& meaning, float prior, bool plural = false);

  /// Phrases with choices, as the lexicon's files write them. They become entries in `expanded`.
  void add_pattern(std::string_view phrases, const Meaning& meaning, float prior);
  void add_word_set(std::string_view name, std::string_view choices);
  [[nodiscard]] bool has_patterns() const { return !patterns_.empty(); }
  /// The entries of the patterns that have only these words, by their hashes, or all if that is
  /// null. A sentence needs a few hundred of tens of thousands. It must not outlive this lexicon.
  [[nodiscard]] Lexicon expanded(const ByHash<bool>* words) const;

  /// Takes the hash of the phrase so far.
  [[nodiscard]] const Prefix* find(std::uint64_t hash) const { return find_in(prefixes_, hash); }
  [[nodiscard]] std::span<const Entry* const> silent_entries() const { return silent_; }
  [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

  [[nodiscard]] bool knows(std::string_view word) const;
  [[nodiscard]] std::span<const std::string_view> words() const { return words_; }

 private:
  struct Pattern {
    std::string_view phrases;
    const Meaning* meaning;
    float prior;
  };
  class Expander;

  std::string_view keep(std::string_view text);
  void learn(std::string_view word);
  void learn_choices(std::string_view choices);

  std::deque<std::string> text_blocks_;
  std::deque<Meaning> meanings_;
  std::deque<Entry> entries_;
  std::vector<const Entry*> silent_;
  std::vector<Pattern> patterns_;
  ByHash<std::string_view> word_sets_;
  ByHash<Prefix> prefixes_;
  ByHash<bool> known_;
  std::vector<std::string_view> words_;
};

/// Reads the format that docs/english-model.md describes.
[[nodiscard]] Lexicon read_lexicon(std::string_view text);

}  // namespace inferex::english
