#include "engine/lines/grouping/wordings.h"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <bit>
#include <numeric>
#include <tuple>

#include "engine/text/errors.h"

namespace inferex::grouping {
namespace {

/// Each round can open one more slot in a wording.
constexpr int max_rounds = 8;

// How many different names show that a place is a slot. Two messages often differ in one word, as
// "data address" and "instruction address" do, and more seldom the more words they share.
constexpr std::size_t names_if_cued = 2;
constexpr std::size_t names_seen_once = 3;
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
    const Symbol symbol =
        (opened & place(i)) != 0 ? Symbol{.enclosure = symbols[i].enclosure} : symbols[i];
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
      try_guesses(enclosures(), &Merger::merge_free_text);
      if (alive_.size() == before) break;
    }
    try_guesses(whole_messages(), &Merger::merge_lone_messages);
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

  [[nodiscard]] Guesses enclosures() const {
    Guesses guesses;
    for (const Index index : alive_) {
      const std::vector<Symbol>& symbols = wordings_[index].symbols;
      Places opened = 0;
      for (std::size_t i = 0; i < symbols.size(); ++i) {
        if (symbols[i].enclosure == 0) continue;
        opened |= place(i);
        if (i + 1 < symbols.size() && symbols[i + 1].enclosure == symbols[i].enclosure) continue;
        if (wordings_[index].word_count() > static_cast<std::size_t>(std::popcount(opened)))
          guesses.push_back({key_of(wordings_[index], opened), index, opened});
        opened = 0;
      }
    }
    return guesses;
  }

  [[nodiscard]] Guesses whole_messages() const {
    Guesses guesses;
    for (const Index index : alive_) {
      if (wordings_[index].header != 0)
        guesses.push_back({key_of(wordings_[index], ~Places{0}), index, ~Places{0}});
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

  /// Whether the guess gives a wording whose slots have already taken all sorts of words.
  [[nodiscard]] bool meets_open_slot(const Guess& guess) const {
    const auto found = by_key_.find(guess.key);
    return found != by_key_.end() && wordings_[found->second].merged >= names_anywhere;
  }

  /// How many different names must stand in the guess's place, among that many other words.
  [[nodiscard]] std::size_t names_needed(const Guess& guess, std::size_t words, Cue cue) const {
    const std::vector<Symbol>& symbols = wordings_[guess.wording].symbols;
    // A value in the same place shows that it is a slot, unless the word only stands beside one.
    if (by_key_.contains(guess.key) &&
        (words > 1 || cue == Cue::strong || meets_open_slot(guess)) &&
        (cue != Cue::none || with_slots(symbols, guess.opened).size() == symbols.size() ||
         opens_any(guess, [](const Symbol& symbol) { return symbol.is_attached; }))) {
      return 1;
    }
    if (cue != Cue::none) return words > 1 ? names_if_cued : names_in_long_message;
    const bool is_long =
        words >= words_of_long_message || (words > 1 && symbols.size() > words_of_long_message + 1);
    return is_long ? names_in_long_message : names_anywhere;
  }

  [[nodiscard]] Cue cue_of(const Guess& guess) const {
    for (const Cue cue : {Cue::none, Cue::weak}) {
      const auto has_cue = [&](const Symbol& symbol) {
        return std::max(symbol.cue, names_.contains(symbol.word) ? Cue::weak : Cue::none) == cue;
      };
      if (opens_any(guess, has_cue)) return cue;
    }
    return Cue::strong;
  }

  void merge_names(Guesses& members) {
    const auto is_name = [&](const Guess& guess) {
      return !opens_any(guess, [](const Symbol& symbol) { return symbol.is_telling; });
    };
    const auto names = static_cast<std::size_t>(
        std::ranges::stable_partition(members, is_name).begin() - members.begin());
    const std::size_t telling = members.size() - names;
    const Guess first = members.front();
    const Wording& wording = wordings_[first.wording];
    const auto opened = static_cast<std::size_t>(std::popcount(first.opened));
    const std::size_t words = wording.word_count() - opened;
    if (words == 0 || words * 2 < opened) return;
    Cue cue = Cue::strong;
    for (const Guess& guess : std::span(members).first(std::max<std::size_t>(names, 1)))
      cue = std::min(cue, cue_of(guess));
    std::size_t needed = names_needed(first, words, cue);
    // Kinds of message come again, and in a short selection names do not.
    const auto is_lone = [&](const Guess& guess) { return wordings_[guess.wording].lines == 1; };
    if (words > 1 && std::ranges::all_of(members, is_lone))
      needed = std::min(needed, names_seen_once);
    // A user may be called "backup" or "running". Such a word is a name if it is in the midst of
    // names, and takes a place of its own.
    const bool stands_alone =
        with_slots(wording.symbols, first.opened).size() == wording.symbols.size();
    const bool is_among_names =
        names >= needed && (names >= 3 * telling || (cue == Cue::strong && names > telling));
    const bool takes_all =
        opened == 1 &&
        (members.size() >= words_of_any_kind || is_among_names ||
         (needed == 1 && stands_alone && (cue == Cue::strong || meets_open_slot(first))));
    if (!takes_all && names < needed) return;
    if (!takes_all) members.resize(names);
    if (names >= names_in_long_message) {
      for (const Guess& guess : std::span(members).first(names)) learn_names(guess);
    }
    join(members);
  }

  void learn_names(const Guess& guess) {
    const std::vector<Symbol>& symbols = wordings_[guess.wording].symbols;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
      if ((guess.opened & place(i)) != 0 && symbols[i].cue != Cue::none)
        names_.insert(symbols[i].word);
    }
  }

  void merge_free_text(Guesses& members) {
    std::size_t lines = 0;
    std::size_t lone = 0;
    for (const Guess& guess : members) {
      lines += wordings_[guess.wording].lines;
      lone += wordings_[guess.wording].lines == 1 ? 1 : 0;
    }
    const bool is_enclosed =
        !opens_any(members[0], [](auto& symbol) { return symbol.enclosure == 0; });
    if ((lone >= free_texts && lone * 2 > lines) || (is_enclosed && meets_open_slot(members[0])))
      join(members);
  }

  /// When most messages come once, as in a history of commits, coming once is not odd.
  void merge_lone_messages(Guesses& members) {
    constexpr std::size_t fewest = 20;
    std::size_t lines = 0;
    for (const Guess& guess : members) lines += wordings_[guess.wording].lines;
    std::erase_if(members, [&](const Guess& guess) { return wordings_[guess.wording].lines > 1; });
    if (members.size() >= fewest && members.size() * 2 > lines) join(members);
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
      wordings_[target].merged += wordings_[guess.wording].merged + 1;
    }
  }

  std::vector<Wording>& wordings_;
  std::vector<Index> parents_;
  std::vector<Index> alive_;
  tsl::robin_map<Key, Index> by_key_;
  /// Words that have proved to be names in some message.
  tsl::robin_set<Key> names_;
  /// Since the guesses were made.
  std::vector<bool> changed_;
  std::stop_token stop_;
};

}  // namespace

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
