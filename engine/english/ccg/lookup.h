#pragma once

#include <cstdint>
#include <vector>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/words/sentence.h"

namespace inferex::english {

/// An entry whose phrase is the tokens from `begin` up to `end`.
struct Match {
  const Entry* entry = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// Bit i is set when token `begin + i` was matched by its placeholder.
  std::uint64_t slots = 0;
  /// For a phrase from the catalogue, what `$0` stands for.
  std::string_view name;
};

struct Lookup {
  /// The entries that were made for this sentence.
  Lexicon own;
  std::vector<Match> matches;
  /// For each token, what the lexicon says that skipping it adds to the score.
  std::vector<float> skip_priors;
};

[[nodiscard]] Lookup look_up(const Sentence& sentence, const Lexicon& source);

}  // namespace inferex::english
