#pragma once

#include <cstdint>

#include "engine/english/ccg/lookup.h"
#include "engine/english/meaning/term.h"

namespace inferex::english {

enum class Step : std::uint8_t {
  lexical,    ///< an entry
  silent,     ///< a silent entry, applied to `argument`
  applied,    ///< `function`, applied to `argument`; the words between them are skipped
  opening,    ///< the empty start of a discourse
  statement,  ///< the discourse `function`, then the statement `argument`, after skipped words
  closing,    ///< the discourse `function`, with the rest of the sentence skipped
};

/// A node of a parse tree, over the tokens from `begin` up to `end`. It lives in a Chart.
struct Derivation {
  Step step = Step::opening;
  /// Of a discourse: the kind of its last statement, and a bit for each kind so far.
  Op last_statement = Op::none;
  std::uint8_t statements = 0;
  Category category;
  TermId term = Terms::none;
  float score = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  const Derivation* function = nullptr;
  const Derivation* argument = nullptr;
  const Match* match = nullptr;
  /// The entry that was last applied, and the one that names what the phrase is about.
  const Entry* head = nullptr;
  const Entry* noun = nullptr;
};

/// Calls `visit` on every node of the tree, with the words in order.
template <typename Visit>
void for_each_step(const Derivation& root, Visit&& visit) {
  const bool backward = root.step == Step::applied && root.function->category.looks_left();
  for (const Derivation* child :
       {backward ? root.argument : root.function, backward ? root.function : root.argument}) {
    if (child != nullptr) for_each_step(*child, visit);
  }
  visit(root);
}

}  // namespace inferex::english
