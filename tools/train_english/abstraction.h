#pragma once

#include <string>
#include <vector>

#include "engine/english/meaning/term.h"
#include "engine/english/words/sentence.h"
#include "engine/regex/regex.h"

namespace inferex::english {

/// A lexical entry before it is written down. Slot i of the term is the phrase's ith placeholder.
struct Template {
  std::vector<std::string> phrase;
  std::string category;
  TermId term = Terms::none;
};

[[nodiscard]] bool is_placeholder(std::string_view word);

/// The sentence as a learner with no lexicon sees it: one style, and no punctuation.
[[nodiscard]] Sentence bare_sentence(std::string_view description);

struct Abstraction {
  Template whole;
  /// What the placeholders stood for.
  std::vector<std::string> values;
};

/// One entry for the whole sentence. Its strings and numbers, where the regex has them, are slots.
[[nodiscard]] Abstraction abstraction_of(const Sentence& sentence, const Regex& regex,
                                         Terms& terms);

[[nodiscard]] Regex instance_of(TermId term, const std::vector<std::string>& values, Terms& terms);

}  // namespace inferex::english
