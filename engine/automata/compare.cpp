#include "engine/automata/compare.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/automata/terms.h"
#include "engine/text/errors.h"
#include "engine/text/unicode.h"

namespace inferex {
namespace {

using automata::AsciiMask;
using automata::State;
using automata::TermId;
using automata::Terms;
using automata::Universe;

bool spells_line_feed(const Regex& regex) {
  const auto children = regex.children();
  return regex.text().find('\n') != std::u32string_view::npos ||
         std::any_of(children.begin(), children.end(), spells_line_feed);
}

Universe universe_of(const Regex& a, const Regex& b) {
  return spells_line_feed(a) || spells_line_feed(b) ? Universe::strings : Universe::lines;
}

constexpr AsciiMask printable = AsciiMask::range(' ', '~');

char32_t most_readable(AsciiMask choices) {
  static constexpr std::array tiers{AsciiMask::range('a', 'z'), AsciiMask::range('0', '9'),
                                    AsciiMask::range('A', 'Z'), AsciiMask::range('-', '/'),
                                    AsciiMask::range('!', '~'), AsciiMask::of(' '),
                                    AsciiMask::of('\t')};
  for (const AsciiMask tier : tiers) {
    if ((choices & tier).any()) return (choices & tier).lowest();
  }
  return choices.lowest();
}

/// Breadth-first search for an accepting state, with the more readable characters first.
class ShortestMatch {
 public:
  ShortestMatch(Terms& terms, std::size_t max_states)
      : terms_(terms), wide_(terms.wide_alphabet()), max_states_(max_states) {
    visits_.reserve(terms.size());
  }

  std::optional<std::u32string> of(TermId term) {
    if (reach({term}, 0)) return std::u32string();
    for (; current_ < visits_.size(); ++current_) {
      if (visits_.size() > max_states_ ||
          terms_.size() / max_terms_per_state > max_states_ + initial_size_) {
        throw LimitError("comparing the regexes needs more than " + std::to_string(max_states_) +
                         " states");
      }
      if (expand(visits_[current_].state)) return path();
    }
    return std::nullopt;
  }

 private:
  /// A few states can be huge, so their sizes are limited too.
  static constexpr std::size_t max_terms_per_state = 64;

  struct Visit {
    State state;
    std::uint32_t parent;
    char32_t c;
  };

  // These return whether the last visit accepts.

  bool expand(State state) {
    AsciiMask live = terms_.live_ascii(state);
    return follow_ascii(state, live, printable) || follow_wide(state) ||
           follow_ascii(state, live, ~printable);
  }

  bool follow_ascii(State state, AsciiMask& live, AsciiMask allowed) {
    while ((live & allowed).any()) {
      const char32_t c = most_readable(live & allowed);
      const auto [target, alike] = terms_.step(state, c);
      if (reach(target, c)) return true;
      live = live & ~alike;
    }
    return false;
  }

  bool follow_wide(State state) {
    if (!terms_.live_past_ascii(state)) return false;
    const auto letters = wide_.representatives();
    return std::any_of(letters.begin(), letters.end(), [&](char32_t c) {
      return !is_surrogate(c) && reach(terms_.step(state, c).target, c);
    });
  }

  bool reach(State state, char32_t c) {
    if (state.term == Terms::nothing) return false;
    if (state.index() >= seen_.size()) seen_.resize(4 * terms_.size());
    if (seen_[state.index()]) return false;
    seen_[state.index()] = true;
    visits_.push_back({state, current_, c});
    return terms_.accepts(state);
  }

  [[nodiscard]] std::u32string path() const {
    std::u32string line;
    for (std::size_t at = visits_.size() - 1; at != 0; at = visits_[at].parent)
      line += visits_[at].c;
    std::reverse(line.begin(), line.end());
    return line;
  }

  Terms& terms_;
  automata::WideAlphabet wide_;
  std::size_t max_states_;
  std::size_t initial_size_ = terms_.size();
  std::vector<Visit> visits_;
  std::vector<bool> seen_;
  std::uint32_t current_ = 0;
};

std::optional<std::u32string> shortest_in(TermId (Terms::*combine)(TermId, TermId), const Regex& a,
                                          const Regex& b, std::size_t max_states) {
  if (a == b) return std::nullopt;
  Terms terms(universe_of(a, b));
  const TermId first = terms.add(a);
  const TermId combined = (terms.*combine)(first, terms.add(b));
  return ShortestMatch(terms, max_states).of(combined);
}

}  // namespace

bool same_language(const Regex& a, const Regex& b, std::size_t max_states) {
  return !shortest_in(&Terms::differ, a, b, max_states);
}

bool surely_same_language(const Regex& a, const Regex& b, std::size_t max_states) {
  try {
    return same_language(a, b, max_states);
  } catch (const LimitError&) {
    return false;
  }
}

std::optional<std::u32string> shortest_only_in(const Regex& a, const Regex& b,
                                               std::size_t max_states) {
  return shortest_in(&Terms::minus, a, b, max_states);
}

}  // namespace inferex
