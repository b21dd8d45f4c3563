#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/english/ccg/derivation.h"
#include "engine/english/ccg/weights.h"

namespace inferex::english {

/// Where a word is skipped.
enum class Gap : std::uint8_t { within_phrase, between_statements };

/// What the model sees of the steps in the parses of one sentence.
class Features {
 public:
  class List {
   public:
    List(std::initializer_list<Feature> features);
    operator std::span<const Feature>() const { return {features_.data(), size_}; }

   private:
    std::array<Feature, 6> features_;
    std::size_t size_;
  };

  Features(const Sentence& sentence, const Lexicon& lexicon, const Terms& terms);

  /// The step alone, without its children or the words that it skips.
  [[nodiscard]] List of_step(const Derivation& step) const;
  [[nodiscard]] List of_skip(std::uint32_t token, Gap gap) const;

 private:
  [[nodiscard]] const Symbol& before(std::uint32_t token) const { return words_[token]; }
  [[nodiscard]] const Symbol& at(std::uint32_t token) const { return words_[token + 1]; }
  [[nodiscard]] Symbol shape_of(TermId id) const;

  const Sentence& sentence_;
  const Terms& terms_;
  /// Each token's word, or its placeholder if the lexicon lacks the word; and a mark at each end.
  std::vector<Symbol> words_;
};

/// Records in a discourse that its latest statement is of this kind.
void note_statement(Derivation& discourse, Op kind);

}  // namespace inferex::english
