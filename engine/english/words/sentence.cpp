#include "engine/english/words/sentence.h"

#include <algorithm>
#include <optional>

#include "engine/english/ccg/lexicon.h"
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

constexpr std::size_t shortest_with_one_slip = 5;
constexpr std::size_t shortest_with_one_wrong_letter = 7;
constexpr std::size_t shortest_with_two_slips = 9;

// A slip is a letter too many or too few, two that are swapped, or a wrong one. In a short word a
// wrong letter mostly makes another word.
bool within_slips(std::string_view a, std::string_view b, int slips, bool wrong_letters) {
  const auto [rest_a, rest_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  a = {rest_a, a.end()};
  b = {rest_b, b.end()};
  if (a.empty() || b.empty()) return static_cast<int>(a.size() + b.size()) <= slips;
  if (slips == 0) return false;
  const auto after = [&](std::size_t of_a, std::size_t of_b) {
    return within_slips(a.substr(of_a), b.substr(of_b), slips - 1, wrong_letters);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return after(1, 0) || after(0, 1) || (swapped && after(2, 2)) || (wrong_letters && after(1, 1));
}

// The word of which `typed` is most likely a typo. Short words are too alike to tell.
std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> words) {
  if (typed.size() < shortest_with_one_slip) return std::nullopt;
  const int most_slips = typed.size() < shortest_with_two_slips ? 1 : 2;
  const bool wrong_letters = typed.size() >= shortest_with_one_wrong_letter;
  for (int slips = 1; slips <= most_slips; ++slips) {
    for (const std::string_view word : words) {
      if (word[0] == typed[0] && word.size() >= shortest_with_one_slip &&
          within_slips(typed, word, slips, wrong_letters)) {
        return word;
      }
    }
  }
  return std::nullopt;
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
  } else if (is_in_a_name(token.word)) {
    // It is spelled rightly.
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
