#include "engine/english/coverage.h"

#include <algorithm>

#include "engine/candidates/excerpt.h"

namespace inferex::english {
namespace {

/// A word that is this cheap to skip carries no meaning.
constexpr float filler_prior = -1;
/// A word that is this dear to skip, such as a number or "not", changes the meaning.
constexpr float vital_prior = -4;
constexpr std::size_t most_words_named = 8;
constexpr std::size_t longest_label = 5;

// The words before the colon of "order id: 3 letters" only name the thing.
std::size_t label_length(const std::vector<Token>& tokens) {
  for (std::size_t i = 1; i < std::min(tokens.size(), longest_label + 1); ++i) {
    if (tokens[i].word == ":") return i;
  }
  return 0;
}

void add_once(std::vector<std::string>& words, std::string word) {
  if (std::find(words.begin(), words.end(), word) == words.end()) words.push_back(std::move(word));
}

std::string listed(const std::vector<std::string>& words) {
  std::string list;
  for (std::size_t i = 0; i < std::min(words.size(), most_words_named); ++i) {
    list += (i > 0 ? ", " : "") + words[i];
  }
  if (words.size() <= most_words_named) return list;
  return list + " and " + counted(words.size() - most_words_named, "other");
}

}  // namespace

Coverage::Coverage(const Chart& chart, const Derivation& parse) {
  const std::vector<Token>& tokens = chart.sentence().tokens;
  std::vector<const Entry*> entries(tokens.size());
  for_each_step(parse, [&](const Derivation& step) {
    if (step.step != Step::lexical) return;
    std::fill(entries.begin() + step.begin, entries.begin() + step.end, step.head);
  });
  const std::size_t label = label_length(tokens);
  for (std::uint32_t i = 0; i < tokens.size(); ++i) {
    if (entries[i] == nullptr) {
      ignore(tokens[i], chart.skip_prior(i), i < label);
    } else {
      understand(tokens[i], chart.skip_prior(i), *entries[i]);
    }
  }
}

void Coverage::ignore(const Token& token, float skip_prior, bool is_label) {
  if (skip_prior >= filler_prior) return;
  add_once(ignored_, excerpt(token.text));
  doubt_ += is_label ? 0.25 : (skip_prior <= vital_prior ? 2 : 1);
}

void Coverage::understand(const Token& token, float skip_prior, const Entry& entry) {
  const bool is_literal = entry.phrase.text == token.placeholder &&
                          entry.meaning->category != Category("I") &&
                          token.placeholder != placeholder::set;
  if (token.respelled && !entry.phrase.text.ends_with(placeholder::word)) {
    add_once(respelled_, excerpt(token.text) + " as " + excerpt(token.word));
  }
  // Anything at all can be taken literally, so that shows no understanding unless it is quoted.
  if (is_literal && token.placeholder != placeholder::quoted) return;
  understood_ += skip_prior >= filler_prior ? 0.5 : 1;
}

bool Coverage::is_enough() const { return understood_ >= 1 && understood_ > doubt_; }

std::vector<std::string> Coverage::notes() const {
  std::vector<std::string> notes;
  if (!ignored_.empty()) notes.push_back("Ignored in the description: " + listed(ignored_) + ".");
  if (!respelled_.empty()) notes.push_back("Read " + listed(respelled_) + ".");
  return notes;
}

std::string Coverage::refusal() const {
  const std::string unknown = ignored_.empty() ? "" : " (ignored: " + listed(ignored_) + ")";
  return "The description was not understood" + unknown;
}

}  // namespace inferex::english
