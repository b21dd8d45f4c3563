#include "engine/lines/grouping/wordings.h"

#include <tsl/robin_map.h>

#include <bit>
#include <numeric>
#include <tuple>

#include "engine/text/errors.h"
#include "engine/text/hash.h"

namespace inferex::grouping {
namespace {

/// Each round can open one more slot in a wording.
constexpr int max_rounds = 8;
/// Later words are left unread: they would tell no more kinds apart.
constexpr std::size_t max_symbols = 64;

// How many different names show that a place is a slot. Two messages often differ in one word, as
// "data address" and "instruction address" do, and more seldom the more words they share.
constexpr std::size_t names_if_cued = 2;
constexpr std::size_t names_in_long_message = 4;
constexpr std::size_t names_anywhere = 8;
constexpr std::size_t words_of_long_message = 3;
/// So many that even words that tell of events must be names here.
constexpr std::size_t words_of_any_kind = 24;
/// Messages that start alike, and come once each, hold free text if there are this many.
constexpr std::size_t free_texts = 6;

using Index = std::uint32_t;
/// A bit for each symbol.
using Places = std::uint64_t;

constexpr Places place(std::size_t at) { return Places{1} << at; }

/// A wording with some of its words made slots.
struct Guess {
  Key key;
  Index wording;
  Places opened;
};

std::vector<Symbol> with_slots(const std::vector<Symbol>& symbols, Places opened) {
  std::vector<Symbol> result;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const Symbol symbol = (opened & place(i)) != 0 ? Symbol() : symbols[i];
    if (!symbol.is_slot() || result.empty() || !result.back().is_slot()) result.push_back(symbol);
  }
  return result;
}

Key key_of(const Wording& wording, Places opened) {
  Key key = wording.header;
  bool in_slot = false;
  for (std::size_t i = 0; i < wording.symbols.size(); ++i) {
    const Key word = (opened & place(i)) != 0 ? 0 : wording.symbols[i].word;
    if (word != 0 || !in_slot) key = mix(key, word);
    in_slot = word == 0;
  }
  return key;
}

class Merger {
 public:
  Merger(std::vector<Wording>& wordings, std::stop_token stop)
      : wordings_(wordings), parents_(wordings.size()), stop_(std::move(stop)) {
    std::iota(parents_.begin(), parents_.end(), 0);
    alive_ = parents_;
  }

  std::vector<Index> run() && {
    for (int round = 0; round < max_rounds; ++round) {
      const std::size_t before = alive_.size();
      try_guesses(rare_words(), &Merger::merge_names);
      try_guesses(single_words(), &Merger::merge_names);
      if (alive_.size() == before) break;
    }
    try_guesses(shared_starts(), &Merger::merge_free_text);
    for (Index& parent : parents_) {
      while (parents_[parent] != parent) parent = parents_[parent];
    }
    return std::move(parents_);
  }

 private:
  using Guesses = std::vector<Guess>;

  [[nodiscard]] Guesses single_words() const {
    Guesses guesses;
    for (const Index index : alive_) {
      throw_if_cancelled(stop_);
      const Wording& wording = wordings_[index];
      for (std::size_t i = 0; i < wording.symbols.size(); ++i) {
        if (!wording.symbols[i].is_slot())
          guesses.push_back({key_of(wording, place(i)), index, place(i)});
      }
    }
    return guesses;
  }

  /// Where several names change from line to line, no two lines differ in just one. But the names
  /// are rare at their places, among wordings of that length, and the words around them are not.
  [[nodiscard]] Guesses rare_words() const {
    constexpr std::size_t times_rarer = 3;
    const auto spot = [](const Wording& wording, std::size_t at) {
      return mix(mix(wording.symbols[at].word, at), wording.symbols.size());
    };
    tsl::robin_map<Key, std::size_t> counts;
    for (const Index index : alive_) {
      throw_if_cancelled(stop_);
      for (std::size_t i = 0; i < wordings_[index].symbols.size(); ++i)
        ++counts[spot(wordings_[index], i)];
    }
    Guesses guesses;
    std::vector<std::size_t> seen;
    for (const Index index : alive_) {
      throw_if_cancelled(stop_);
      const Wording& wording = wordings_[index];
      seen.assign(wording.symbols.size(), 0);
      for (std::size_t i = 0; i < seen.size(); ++i) {
        if (!wording.symbols[i].is_slot()) seen[i] = counts[spot(wording, i)];
      }
      const std::size_t most = seen.empty() ? 0 : std::ranges::max(seen);
      Places opened = 0;
      for (std::size_t i = 0; i < seen.size(); ++i) {
        if (seen[i] > 0 && seen[i] * times_rarer <= most) opened |= place(i);
      }
      if (std::popcount(opened) > 1) guesses.push_back({key_of(wording, opened), index, opened});
    }
    return guesses;
  }

  [[nodiscard]] Guesses shared_starts() const {
    constexpr std::size_t shared_words = 2;
    Guesses guesses;
    for (const Index index : alive_) {
      const Wording& wording = wordings_[index];
      std::size_t words = 0;
      std::size_t at = 0;
      for (; at < wording.symbols.size() && words < shared_words; ++at)
        words += wording.symbols[at].is_slot() ? 0 : 1;
      const Places rest = ~(place(at) - 1);
      if (at < wording.symbols.size()) guesses.push_back({key_of(wording, rest), index, rest});
    }
    return guesses;
  }

  /// Offers each set of guesses with one key to `merge`, the largest first.
  void try_guesses(Guesses guesses, void (Merger::*merge)(Guesses&)) {
    by_key_.clear();
    for (const Index index : alive_) by_key_.emplace(wordings_[index].key(), index);
    std::ranges::sort(guesses, {},
                      [](const Guess& a) { return std::tie(a.key, a.wording, a.opened); });
    std::vector<std::span<const Guess>> sets;
    for (auto first = guesses.begin(), last = first; first != guesses.end(); first = last) {
      last = std::find_if(first, guesses.end(), [&](auto& next) { return next.key != first->key; });
      if (last - first > 1 || by_key_.contains(first->key)) sets.emplace_back(first, last);
    }
    std::ranges::stable_sort(sets, std::greater(), [](auto set) { return set.size(); });
    changed_.assign(wordings_.size(), false);
    Guesses members;
    for (const std::span<const Guess> set : sets) {
      throw_if_cancelled(stop_);
      members.clear();
      for (const Guess& guess : set) {
        if (!changed_[guess.wording] &&
            (members.empty() || members.back().wording != guess.wording))
          members.push_back(guess);
      }
      if (!members.empty()) (this->*merge)(members);
    }
    std::erase_if(alive_, [&](Index index) { return parents_[index] != index; });
  }

  /// Whether some word that the guess opens passes the test.
  template <class Test>
  [[nodiscard]] bool opens_any(const Guess& guess, Test test) const {
    const std::vector<Symbol>& symbols = wordings_[guess.wording].symbols;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
      if ((guess.opened & place(i)) != 0 && test(symbols[i])) return true;
    }
    return false;
  }

  void merge_names(Guesses& members) {
    const Guess first = members.front();
    const Wording& wording = wordings_[first.wording];
    const auto opened = static_cast<std::size_t>(std::popcount(first.opened));
    const std::size_t words = wording.word_count() - opened;
    if (words == 0 || words * 2 < opened) return;
    const auto is_telling = [&](const Guess& guess) {
      return opens_any(guess, [](const Symbol& symbol) { return symbol.is_telling; });
    };
    const auto telling = static_cast<std::size_t>(std::ranges::count_if(members, is_telling));
    const std::size_t names = members.size() - telling;
    const bool is_cued = !opens_any(first, [](const Symbol& symbol) { return !symbol.is_cued; });
    // A value in the same place shows that it is a slot, unless the word only stands beside one.
    const auto slotted = by_key_.find(first.key);
    const bool has_slot =
        slotted != by_key_.end() &&
        (is_cued || with_slots(wording.symbols, first.opened).size() == wording.symbols.size());
    std::size_t needed = words >= words_of_long_message ? names_in_long_message : names_anywhere;
    if (is_cued) needed = words > 1 ? names_if_cued : names_in_long_message;
    if (has_slot && words > 1) needed = 1;
    const bool takes_all =
        members.size() >= words_of_any_kind || (names >= needed && names >= 3 * telling);
    if (!takes_all && names < needed) return;
    if (!takes_all) std::erase_if(members, is_telling);
    join(members);
  }

  void merge_free_text(Guesses& members) {
    std::size_t lines = 0;
    std::size_t lone = 0;
    for (const Guess& guess : members) {
      lines += wordings_[guess.wording].lines;
      lone += wordings_[guess.wording].lines == 1 ? 1 : 0;
    }
    if (lone >= free_texts && lone * 2 > lines) join(members);
  }

  void join(const Guesses& members) {
    const Guess& first = members.front();
    Index target = by_key_.emplace(first.key, first.wording).first->second;
    while (parents_[target] != target) target = parents_[target];
    if (target == first.wording)
      wordings_[target].symbols = with_slots(wordings_[target].symbols, first.opened);
    changed_[target] = true;
    for (const Guess& guess : members) {
      if (guess.wording == target) continue;
      changed_[guess.wording] = true;
      parents_[guess.wording] = target;
      wordings_[target].lines += wordings_[guess.wording].lines;
    }
  }

  std::vector<Wording>& wordings_;
  std::vector<Index> parents_;
  std::vector<Index> alive_;
  tsl::robin_map<Key, Index> by_key_;
  /// Since the guesses were made.
  std::vector<bool> changed_;
  std::stop_token stop_;
};

bool is_closed_by(std::string_view open, std::string_view close) {
  constexpr std::string_view pairs = "\"\"''`'()[]<>{}``";
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    if (open == pairs.substr(i, 1) && close == pairs.substr(i + 1, 1)) return true;
  }
  return false;
}

}  // namespace

void Wording::read(std::span<const Token> tokens) {
  symbols.clear();
  const Token none;
  // The last token that is no space.
  const Token* previous = &none;
  for (std::size_t i = 0; i < tokens.size() && symbols.size() < max_symbols; ++i) {
    const Token& token = tokens[i];
    if (token.kind == Token::Kind::word) {
      const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
      const bool after_colon = previous->text == ":" && i > 1 && tokens[i - 2].text != ":" &&
                               (next.empty() || is_among(next[0], ",;)]."));
      symbols.push_back({.word = stable_hash(token.text) | 1U,
                         .is_telling = token.meaning == Meaning::event || next == "=" ||
                                       (token.meaning == Meaning::lead && token.text.size() <= 4) ||
                                       token.meaning == Meaning::level,
                         .is_cued = previous->meaning == Meaning::lead || previous->text == "=" ||
                                    after_colon || is_closed_by(previous->text, next)});
    } else if (token.kind == Token::Kind::value || token.text == "=") {
      // After `key=` there is a value, even if it is empty.
      if (symbols.empty() || !symbols.back().is_slot()) symbols.emplace_back();
    }
    if (token.kind != Token::Kind::space) previous = &token;
  }
}

Key Wording::key() const { return key_of(*this, 0); }

std::size_t Wording::word_count() const {
  return symbols.size() -
         static_cast<std::size_t>(std::ranges::count_if(symbols, &Symbol::is_slot));
}

std::vector<std::uint32_t> merge_wordings(std::vector<Wording>& wordings,
                                          const std::stop_token& stop) {
  return Merger(wordings, stop).run();
}

}  // namespace inferex::grouping
