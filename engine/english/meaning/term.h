// Logical forms. A term with holes is a function: `cat(x, y)` is λy.λx.cat(x, y). Terms are
// interned, so equal terms have equal ids. docs/english-model.md says what each operator means.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/english/ccg/symbol.h"

namespace inferex::english {

// clang-format off
enum class Op : std::uint8_t {
  // Leaves
  none, many, hole, slot, text, pattern,
  // Counts
  count, next, previous, divided, exactly,
  // Regex operators, which are all that a learned lexicon uses
  cat, either, both, negation, repeat,
  // Things
  some, one, mix, apart, except, set, any_of, upper, lower, caseless, word, such, optional, pair,
  run, joined, value, named, fenced, guessed, unit, dotted, same, range, mask, format, vary,
  // Changes to a format
  wish, usually, checked, part, swap, affix, omit, padded, example,
  // Conditions
  contains, scattered, tally, starts, ends, allow, length,
  // Statements
  then, item, lead, topic, field, parts, separator, times, omissible, label, remark, each, rest, needs, seek, ignore_case,
};
// clang-format on

[[nodiscard]] const Symbol& name_of(Op op);
/// `none` for an unknown name.
[[nodiscard]] Op op_named(std::string_view name);

using TermId = std::uint32_t;

struct Term {
  Op op = Op::none;
  /// Bit i is set when hole i occurs.
  std::uint8_t holes = 0;
  /// A missing operand is `Terms::none`.
  TermId first = 0;
  TermId second = 0;
  /// Of a hole or slot, its number; of a text or pattern, where its string is kept.
  std::uint32_t index = 0;
  /// Structural, so it is the same in every store.
  std::uint64_t hash = 0;
};

class Terms {
 public:
  static constexpr TermId none = 0;

  Terms();

  TermId make(Op op, TermId first = none, TermId second = none);
  TermId numbered(Op hole_or_slot, std::uint32_t index);
  TermId text(std::string_view utf8) { return with_string(Op::text, utf8); }
  TermId pattern(std::string_view source) { return with_string(Op::pattern, source); }

  TermId fill(TermId function, unsigned hole, TermId argument);
  /// Replaces slot i by `values[i]`, where there is one.
  TermId with_slots(TermId id, std::span<const TermId> values);

  /// By value, as making a term moves the others.
  Term operator[](TermId id) const { return terms_[id]; }
  [[nodiscard]] std::string_view string_of(TermId id) const { return strings_[terms_[id].index]; }

  /// The operands of a chain of `op`, in order.
  [[nodiscard]] std::vector<TermId> operands(Op op, TermId chain) const;

 private:
  TermId with_string(Op op, std::string_view string);
  TermId intern(const Term& term);

  std::vector<Term> terms_;
  std::deque<std::string> strings_;
  ByHash<TermId> ids_;
};

/// Terms as the lexicon writes them: `cat(x, repeat(`[0-9]`, count($0, many)))`. `x`, `y` and `z`
/// are holes, `$0` is the phrase's first placeholder, "text" and numbers are literal, and a regex
/// stands in backticks.
/// Throws InputError.
[[nodiscard]] TermId read_term(std::string_view text, Terms& terms);

}  // namespace inferex::english
