// The automaton behind matching and comparing. A state is a term, which stands for what may still
// follow; reading a character takes its derivative. Terms are interned, so equal ones share an id,
// and a repeat keeps its counts, so `a{1000}` costs nothing until it is read. For `\b` a state
// carries one more bit: whether the last character was a word character.
#pragma once

#include <tsl/robin_set.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/automata/alphabet.h"
#include "engine/automata/ascii_mask.h"
#include "engine/regex/regex.h"

namespace inferex::automata {

using TermId = std::uint32_t;

struct State {
  TermId term = 0;
  bool after_word = false;

  static State at(std::uint32_t index) { return {index / 2, index % 2 == 1}; }
  /// Dense, and below twice the number of terms.
  [[nodiscard]] std::size_t index() const { return 2 * std::size_t{term} + (after_word ? 1 : 0); }
};

struct Step {
  State target;
  /// ASCII characters that lead to the same target. It means nothing after a wide character.
  AsciiMask alike;
};

/// Whether strings may hold line feeds. Without them `.*` is everything, which simplifies more.
enum class Universe : std::uint8_t { lines, strings };

class Terms {
 public:
  static constexpr TermId nothing = 0;

  explicit Terms(Universe universe);
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  [[nodiscard]] TermId add(const Regex& regex) { return add(regex, empty); }
  /// What `a` matches and `b` does not.
  [[nodiscard]] TermId minus(TermId a, TermId b);
  /// What exactly one of them matches.
  [[nodiscard]] TermId differ(TermId a, TermId b);

  [[nodiscard]] Step step(State from, char32_t c);
  [[nodiscard]] bool accepts(State state) const { return nullable(state.term, state.after_word); }
  /// Any other ASCII character leads to `nothing`.
  [[nodiscard]] AsciiMask live_ascii(State state) const { return terms_[state.term].first; }
  [[nodiscard]] bool live_past_ascii(State state) const { return terms_[state.term].first_wide; }

  /// The letters of every regex added so far.
  [[nodiscard]] AsciiAlphabet ascii_alphabet() const;
  [[nodiscard]] WideAlphabet wide_alphabet() const { return {wide_singles_, wide_sets_}; }

  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  /// Drops every term from `base` on that `needed` does not use, and returns its new id.
  [[nodiscard]] TermId collect_garbage(std::size_t base, TermId needed);

 private:
  static constexpr TermId empty = 1;
  static constexpr TermId boundary = 2;

  /// `either` and `both` are lists, sorted by id: `left` is one operand and `right` the rest.
  enum class Op : std::uint8_t { constant, character, concat, repeat, either, both, minus, differ };
  /// Which characters past ASCII a `character` term takes.
  enum class Wide : std::uint8_t { none, all, single, set };
  /// Where a term matches the empty string.
  enum Nullable : std::uint8_t { never = 0, off_boundary = 1, on_boundary = 2, always = 3 };

  struct Term {
    Op op = Op::constant;
    std::uint8_t nullable = never;
    bool first_wide = false;
    Wide wide = Wide::none;
    TermId left = 0;
    TermId right = 0;
    /// The counts of a repeat. A character keeps its wide single or the index of its set in `min`.
    std::uint32_t min = 0;
    std::uint32_t max = 0;
    /// The last derivative that passed through here.
    std::uint32_t visit = 0;
    /// The first term made with this one as its later operand.
    TermId first_user = 0;
    /// The ASCII characters that a match can start with.
    AsciiMask first;
  };

  // These take an id for the term that it stands for, so a term can be found before it is stored.
  struct Hash {
    const std::vector<Term>* terms;
    std::size_t operator()(const Term& term) const;
    std::size_t operator()(TermId id) const { return (*this)((*terms)[id]); }
  };
  struct Equal {
    using is_transparent = void;
    const std::vector<Term>* terms;
    bool operator()(TermId id, const Term& term) const;
    bool operator()(TermId a, TermId b) const { return a == b; }
  };

  struct Reading {
    char32_t c;
    bool at_boundary;
    AsciiMask alike;
  };

  TermId add(const Regex& regex, TermId next);
  TermId add_list(Op op, const Regex& regex);
  TermId character(char32_t c);
  TermId character(const CharSet& members);
  TermId concat(TermId left, TermId right);
  TermId repeat(TermId body, std::uint32_t min, std::uint32_t max);
  TermId binary(Op op, TermId left, TermId right);
  void push_operands(Op op, TermId term);
  TermId pop_list(Op op, std::size_t start);

  TermId intern(const Term& term);
  void remember(TermId id);

  [[nodiscard]] bool nullable(TermId term, bool at_boundary) const {
    return (terms_[term].nullable & (at_boundary ? on_boundary : off_boundary)) != 0;
  }
  bool may_start(TermId term, Reading& reading) const;
  [[nodiscard]] bool takes_wide(const Term& term, char32_t c) const;
  TermId derive(TermId term, Reading& reading);
  void push_derivatives(TermId id, TermId next, Reading& reading, std::uint32_t visit);
  TermId derive_boolean(TermId id, Reading& reading);

  std::vector<Term> terms_;
  /// The terms that no `first_user` leads to. It grows fourfold, so that it seldom rehashes.
  tsl::robin_set<TermId, Hash, Equal, std::allocator<TermId>, true,
                 tsl::rh::power_of_two_growth_policy<4>>
      interned_;
  /// A stack of the operands of lists under construction.
  std::vector<TermId> operands_;
  std::array<TermId, ascii_size> ascii_terms_{};
  AsciiMask universe_;
  AsciiMask ascii_singles_;
  std::vector<AsciiMask> ascii_sets_;
  std::vector<char32_t> wide_singles_;
  std::vector<CharSet> wide_sets_;
  TermId anything_ = nothing;
  std::uint32_t visits_ = 0;
  bool has_boundary_ = false;
};

}  // namespace inferex::automata
