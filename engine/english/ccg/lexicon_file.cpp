#include "engine/english/ccg/lexicon.h"

#include <algorithm>
#include <string>

#include "engine/english/ccg/decimal.h"
#include "engine/english/ccg/symbol.h"
#include "engine/english/words/spelled.h"

namespace inferex::english {
namespace {

bool has_plural(std::string_view word) { return word.size() > 1 && word.ends_with('+'); }

}  // namespace

class Lexicon::Expander {
 public:
  Expander(const Lexicon& source, const ByHash<bool>* words) : source_(source), words_(words) {}

  Lexicon read() && {
    for (const Pattern& pattern : source_.patterns_) {
      pattern_ = &pattern;
      expand(pattern.phrases, false);
    }
    return std::move(lexicon_);
  }

 private:
  // Adds every phrase that starts with `phrase_` and goes on as `rest` allows.
  void expand(std::string_view rest, bool plural) {
    if (rest.empty()) {
      const auto joints = static_cast<float>(std::count(phrase_.begin(), phrase_.end(), ' '));
      lexicon_.add(phrase_, *pattern_->meaning, pattern_->prior + prior_per_joint * joints,
                   plural && pattern_->meaning->category.is_atom());
      return;
    }
    std::string_view choices = take_piece(rest, " ");
    if (choices.starts_with('\\')) return go_on(choices.substr(1), "", rest, plural);
    if (choices.ends_with('?')) {
      choices.remove_suffix(1);
      expand(rest, plural);
    }
    choose(choices, rest, plural);
  }

  void choose(std::string_view choices, std::string_view rest, bool plural) {
    while (!choices.empty()) {
      std::string_view word = take_piece(choices, "/");
      if (word.starts_with('%')) {
        choose(source_.word_sets_.at(hash_text(word)), rest, plural);
        continue;
      }
      if (has_plural(word)) {
        word.remove_suffix(1);
        go_on(word, plural_ending(word), rest, true);
      }
      go_on(word, "", rest, plural);
    }
  }

  void go_on(std::string_view word, std::string_view ending, std::string_view rest, bool plural) {
    if (words_ != nullptr && !words_->contains(hash_text(ending, hash_text(word)))) return;
    const std::size_t length = phrase_.size();
    phrase_.append(length > 0 ? " " : "").append(word).append(ending);
    expand(rest, plural);
    phrase_.resize(length);
  }

  const Lexicon& source_;
  const ByHash<bool>* words_;
  const Pattern* pattern_ = nullptr;
  Lexicon lexicon_;
  std::string phrase_;
};

Lexicon Lexicon::expanded(const ByHash<bool>* words) const { return Expander(*this, words).read(); }

void Lexicon::add_word_set(std::string_view name, std::string_view choices) {
  choices = word_sets_[hash_text(name)] = keep(choices);
  learn_choices(choices);
}

void Lexicon::add_pattern(std::string_view phrases, const Meaning& meaning, float prior) {
  phrases = keep(phrases);
  patterns_.push_back({phrases, &meaning, prior});
  while (!phrases.empty()) {
    const std::string_view choices = take_piece(phrases, " ");
    if (choices.starts_with('\\'))
      learn(choices.substr(1));
    else
      learn_choices(choices.substr(0, choices.size() - (choices.ends_with('?') ? 1 : 0)));
  }
}

void Lexicon::learn_choices(std::string_view choices) {
  while (!choices.empty()) {
    std::string_view word = take_piece(choices, "/");
    if (has_plural(word)) {
      word.remove_suffix(1);
      learn(keep(std::string(word).append(plural_ending(word))));
    }
    if (!word.starts_with('%')) learn(word);
  }
}

// Phrases wait for the next line that has a meaning.
Lexicon read_lexicon(std::string_view text) {
  Lexicon lexicon;
  std::vector<std::string_view> waiting;
  while (!text.empty()) {
    std::string_view line = take_piece(text, "\n");
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with("let ")) {
      const std::string_view name = take_piece(line, " = ").substr(4);
      lexicon.add_word_set(name, line);
      continue;
    }
    const std::size_t arrow = line.find("=> ");
    for (std::string_view rest = line.substr(0, arrow); !rest.empty();)
      waiting.push_back(take_piece(rest, " | "));
    if (arrow == std::string_view::npos) continue;
    line.remove_prefix(arrow + 3);
    const float prior =
        leading_decimal(line) ? leading_decimal(take_piece(line, " ")).value_or(0) : 0;
    const Meaning& meaning = lexicon.add_meaning(line);
    if (waiting.empty()) lexicon.add("", meaning, prior);
    for (const std::string_view phrases : waiting) lexicon.add_pattern(phrases, meaning, prior);
    waiting.clear();
  }
  return lexicon;
}

}  // namespace inferex::english
