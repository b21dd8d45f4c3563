#include "engine/english/ccg/lexicon.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <string>

#include "engine/english/ccg/symbol.h"

namespace inferex::english {
namespace {

std::string plural_of(std::string_view noun) {
  const bool hisses =
      noun.ends_with('s') || noun.ends_with('x') || noun.ends_with("sh") || noun.ends_with("ch");
  return std::string(noun) + (hisses ? "es" : "s");
}

class LexiconReader {
 public:
  Lexicon read(std::string_view text) && {
    while (!text.empty()) {
      std::string_view line = take_piece(text, "\n");
      if (line.empty() || line.starts_with('#')) continue;
      if (line.starts_with("let ")) {
        const std::string_view name = take_piece(line, " = ").substr(4);
        word_sets_[name] = line;
      } else {
        read_entries(line);
      }
    }
    return std::move(lexicon_);
  }

 private:
  // Phrases wait for the next line that has a meaning.
  void read_entries(std::string_view line) {
    const std::size_t arrow = line.find("=> ");
    for (std::string_view rest = line.substr(0, arrow); !rest.empty();) {
      waiting_.push_back(take_piece(rest, " | "));
    }
    if (arrow == std::string_view::npos) return;
    std::string_view meaning = line.substr(arrow + 3);
    prior_ = 0;
    if (std::from_chars(meaning.begin(), meaning.end(), prior_).ec == std::errc()) {
      take_piece(meaning, " ");
    }
    meaning_ = &lexicon_.add_meaning(meaning);
    if (waiting_.empty()) waiting_.emplace_back();
    for (const std::string_view phrases : waiting_) expand(phrases, false);
    waiting_.clear();
  }

  // Adds every phrase that starts with `phrase_` and goes on as `rest` allows.
  void expand(std::string_view rest, bool plural) {
    if (rest.empty()) {
      const auto joints = static_cast<float>(std::count(phrase_.begin(), phrase_.end(), ' '));
      lexicon_.add(phrase_, *meaning_, prior_ + prior_per_joint * joints,
                   plural && meaning_->category.is_atom());
      return;
    }
    std::string_view choices = take_piece(rest, " ");
    if (choices.starts_with('\\')) return go_on(choices.substr(1), rest, plural);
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
        choose(word_sets_.at(word), rest, plural);
        continue;
      }
      if (word.size() > 1 && word.ends_with('+')) {
        word.remove_suffix(1);
        go_on(plural_of(word), rest, true);
      }
      go_on(word, rest, plural);
    }
  }

  void go_on(std::string_view word, std::string_view rest, bool plural) {
    const std::size_t length = phrase_.size();
    if (length > 0) phrase_ += ' ';
    phrase_ += word;
    expand(rest, plural);
    phrase_.resize(length);
  }

  Lexicon lexicon_;
  std::map<std::string_view, std::string_view> word_sets_;
  std::vector<std::string_view> waiting_;
  std::string phrase_;
  const Meaning* meaning_ = nullptr;
  float prior_ = 0;
};

}  // namespace

Lexicon read_lexicon(std::string_view text) { return LexiconReader().read(text); }

}  // namespace inferex::english
