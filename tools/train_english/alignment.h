#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "tools/train_english/abstraction.h"

namespace inferex::english {

/// Which words go with which pieces of a regex, by IBM Model 1 in both directions. It tells a split
/// that leaves "vowel" with `[aeiou]` from one that parts them.
class Alignment {
 public:
  Alignment(std::span<const Template> sentences, const Terms& terms);

  /// A log-likelihood ratio: what the pieces explain of the words, less what they need explained.
  [[nodiscard]] float score(const Template& entry) const;

 private:
  using Bag = std::vector<std::uint64_t>;
  /// The chance of one thing given another, by the hash of the pair.
  using Table = std::unordered_map<std::uint64_t, double>;

  [[nodiscard]] static Table fit(std::span<const Bag> causes, std::span<const Bag> effects);
  [[nodiscard]] Bag pieces_of(TermId id) const;
  [[nodiscard]] Bag edges_in(std::span<const TermId> sequence) const;

  const Terms& terms_;
  Table word_given_piece_;
  Table piece_given_word_;
};

}  // namespace inferex::english
