#include "engine/automata/dfa.h"

#include <map>
#include <unordered_map>
#include <utility>

#include "engine/automata/terms.h"
#include "engine/text/cancellation.h"

namespace inferex::automata {
namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr std::uint32_t dead = 0;
constexpr std::uint32_t start = 1;

/// For each state, whether it accepts and where each letter leads.
struct Table {
  Numbers accepts;
  std::vector<Numbers> targets;
};

struct Letter {
  char32_t representative;
  CharSet members;
};

std::vector<Letter> letters_of(const Terms& terms) {
  const AsciiAlphabet ascii = terms.ascii_alphabet();
  std::vector<Letter> letters(ascii.size);
  for (char32_t c = 0; c < ascii_size; ++c) {
    Letter& letter = letters[ascii.letter_of[c]];
    letter = {c, letter.members | CharSet::of(c)};
  }
  const WideAlphabet wide = terms.wide_alphabet();
  for (const char32_t c : wide.representatives())
    letters.push_back({c, wide.members(wide.letter_of(c))});
  return letters;
}

std::optional<Table> explore(Terms& terms, State first, const std::vector<Letter>& letters,
                             std::size_t max_states) {
  std::vector<State> states{State{}, first};
  std::unordered_map<std::size_t, std::uint32_t> numbers{{State{}.index(), dead},
                                                         {first.index(), start}};
  Table table;
  while (table.targets.size() < states.size()) {
    if (states.size() > max_states) return std::nullopt;
    const State state = states[table.targets.size()];
    table.accepts.push_back(terms.accepts(state) ? 1 : 0);
    Numbers& row = table.targets.emplace_back();
    for (const Letter& letter : letters) {
      const State target = terms.step(state, letter.representative).target;
      const auto [entry, added] = numbers.try_emplace(target.index(), states.size());
      if (added) states.push_back(target);
      row.push_back(entry->second);
    }
  }
  return table;
}

/// Moore's algorithm. Blocks are numbered in the order of their first states.
Numbers equivalent_states(const Table& table) {
  Numbers blocks = table.accepts;
  for (std::size_t known = 0;;) {
    std::map<Numbers, std::uint32_t> numbers;
    Numbers refined;
    for (std::size_t state = 0; state < blocks.size(); ++state) {
      CancellationScope::poll();
      Numbers signature = table.targets[state];
      for (std::uint32_t& target : signature) target = blocks[target];
      signature.push_back(blocks[state]);
      refined.push_back(numbers.try_emplace(std::move(signature), numbers.size()).first->second);
    }
    if (std::exchange(known, numbers.size()) == numbers.size()) return refined;
    blocks = std::move(refined);
  }
}

}  // namespace

std::optional<Dfa> minimal_dfa(const Regex& regex, std::size_t max_states) {
  Terms terms(Universe::lines);
  const State first{terms.add(regex)};
  const std::vector<Letter> letters = letters_of(terms);
  const auto table = explore(terms, first, letters, max_states);
  if (!table) return std::nullopt;

  const Numbers blocks = equivalent_states(*table);
  Dfa dfa;
  for (std::size_t state = start; state < blocks.size(); ++state) {
    if (blocks[state] != dfa.size() + start) continue;
    CancellationScope::poll();
    std::map<std::uint32_t, CharSet> labels;
    for (std::size_t letter = 0; letter < letters.size(); ++letter) {
      const std::uint32_t block = blocks[table->targets[state][letter]];
      if (block != dead) labels[block - start] = labels[block - start] | letters[letter].members;
    }
    DfaState& added = dfa.emplace_back(DfaState{table->accepts[state] != 0});
    for (auto& [target, members] : labels) added.edges.push_back({std::move(members), target});
  }
  return dfa;
}

}  // namespace inferex::automata
