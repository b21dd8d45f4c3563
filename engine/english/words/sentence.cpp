#include "engine/english/words/sentence.h"

#include <algorithm>
#include <array>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/words/spelling.h"
#include "engine/english/words/tokenize.h"

namespace inferex::english {
namespace {

// Longer text, and text about "strings", is a specification written out in full.
constexpr std::size_t longest_comment = 32;
constexpr std::size_t opening_words = 4;

Style style_of(const std::vector<Token>& tokens) {
  const auto position_of = [&](std::string_view word) {
    const auto found = std::find_if(tokens.begin(), tokens.end(),
                                    [&](const Token& token) { return token.word == word; });
    return found == tokens.end() ? std::string::npos
                                 : static_cast<std::size_t>(found - tokens.begin());
  };
  const auto has = [&](std::string_view word) { return position_of(word) != std::string::npos; };
  if (position_of("lines") < opening_words) return Style::line_search;
  const bool is_prose = tokens.size() > longest_comment || has("string") || has("strings");
  return is_prose ? Style::prose : Style::comment;
}

}  // namespace

Sentence read_sentence(std::string_view text, const Lexicon& lexicon) {
  std::vector<Token> tokens = tokenize(text, lexicon);
  for (Token& token : tokens) {
    if (token.placeholder != placeholder::word) continue;
    if (lexicon.knows(token.word)) {
      token.placeholder = placeholder::known;
    } else if (const auto meant = nearest_word(token.word, lexicon.words())) {
      token.word = *meant;
      token.respelled = true;
    }
  }
  const Style style = style_of(tokens);
  return {std::move(tokens), style};
}

}  // namespace inferex::english
