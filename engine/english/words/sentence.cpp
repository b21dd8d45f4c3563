#include "engine/english/words/sentence.h"

#include <algorithm>
#include <optional>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/words/spelling.h"
#include "engine/english/words/tokenize.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"

namespace inferex::english {
namespace {

// Longer text is a specification written out in full.
constexpr std::size_t longest_comment = 32;
constexpr std::size_t longest_about_strings = 13;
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
  const bool is_prose =
      tokens.size() > (has("string") || has("strings") ? longest_about_strings : longest_comment);
  return is_prose ? Style::prose : Style::comment;
}

// Where two words have lost the space between them, as in "fourdigits", the length of the first.
std::optional<std::size_t> missing_space(std::string_view word, const Lexicon& lexicon) {
  constexpr std::size_t shortest_run_together = 9;
  if (word.size() < shortest_run_together) return std::nullopt;
  for (std::size_t length = 2; length + 2 <= word.size(); ++length) {
    if (lexicon.knows(word.substr(0, length)) && lexicon.knows(word.substr(length))) return length;
  }
  return std::nullopt;
}

void add_token(Token token, const Lexicon& lexicon, std::vector<Token>& tokens) {
  if (token.placeholder != placeholder::word) return tokens.push_back(std::move(token));
  if (lexicon.knows(token.word)) {
    token.placeholder = placeholder::known;
  } else if (const auto meant = nearest_word(token.word, lexicon.words())) {
    token.word = *meant;
    token.respelled = true;
  } else if (const auto length = missing_space(token.word, lexicon)) {
    tokens.push_back(
        {token.word.substr(0, *length), placeholder::known, token.text.substr(0, *length)});
    token = {token.word.substr(*length), placeholder::known, token.text.substr(*length)};
  }
  tokens.push_back(std::move(token));
}

}  // namespace

Sentence read_sentence(std::string_view text, const Lexicon& lexicon) {
  Sentence sentence;
  for (Token& token : tokenize(text, lexicon))
    add_token(std::move(token), lexicon, sentence.tokens);
  if (sentence.tokens.size() > limits::description_tokens) {
    throw LimitError("the number of words and punctuation marks in the description is " +
                     with_commas(sentence.tokens.size()) + "; the limit is " +
                     with_commas(limits::description_tokens));
  }
  sentence.style = style_of(sentence.tokens);
  return sentence;
}

}  // namespace inferex::english
