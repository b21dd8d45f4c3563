#include "engine/english/meaning/term.h"

#include <algorithm>
#include <array>

namespace inferex::english {
namespace {

template <typename... Names>
constexpr auto symbols(Names... names) {
  return std::array{Symbol(names)...};
}

constexpr auto op_names = symbols(
    "none", "many", "hole", "slot", "text", "pattern", "count", "next", "previous", "divided",
    "exactly", "cat", "either", "both", "not", "repeat", "some", "one", "mix", "apart", "except",
    "set", "any_of", "upper", "lower", "caseless", "word", "such", "optional", "pair", "run",
    "joined", "value", "named", "fenced", "guessed", "unit", "dotted", "same", "range", "mask",
    "format", "vary", "wish", "usually", "checked", "part", "swap", "affix", "omit", "padded",
    "example", "contains", "scattered", "tally", "starts", "ends", "allow", "length", "then",
    "item", "lead", "topic", "field", "parts", "separator", "times", "omissible", "label", "remark",
    "each", "rest", "needs", "seek", "ignore_case");
static_assert(op_names.size() == static_cast<std::size_t>(Op::ignore_case) + 1);

bool is_associative(Op op) {
  return op == Op::cat || op == Op::either || op == Op::both || op == Op::mix || op == Op::pair;
}

}  // namespace

const Symbol& name_of(Op op) { return op_names[static_cast<std::size_t>(op)]; }

Op op_named(std::string_view name) {
  const auto* found = std::find(op_names.begin(), op_names.end(), Symbol(name));
  return found == op_names.end() ? Op::none : static_cast<Op>(found - op_names.begin());
}

Terms::Terms() : ids_(1024) { intern({.hash = name_of(Op::none).hash}); }

// Chains lean right and adjacent items join, so that most ways to bracket a sentence give one term.
TermId Terms::make(Op op, TermId first, TermId second) {
  if (op == Op::none) return none;
  const Term a = terms_[first];
  const Term b = terms_[second];
  if (is_associative(op) && a.op == op) return make(op, a.first, make(op, a.second, second));
  if (op == Op::then && b.op == Op::none) return first;
  if (op == Op::then && b.op == Op::item && a.op == Op::then && terms_[a.second].op == Op::item) {
    return make(op, a.first, make(Op::item, make(Op::cat, terms_[a.second].first, b.first)));
  }
  return intern({.op = op,
                 .holes = static_cast<std::uint8_t>(a.holes | b.holes),
                 .first = first,
                 .second = second,
                 .hash = hash_pair(hash_pair(name_of(op).hash, a.hash), b.hash)});
}

TermId Terms::numbered(Op hole_or_slot, std::uint32_t index) {
  return intern({.op = hole_or_slot,
                 .holes = static_cast<std::uint8_t>(hole_or_slot == Op::hole ? 1U << index : 0),
                 .index = index,
                 .hash = hash_pair(name_of(hole_or_slot).hash, index)});
}

TermId Terms::fill(TermId function, unsigned hole, TermId argument) {
  const Term term = terms_[function];
  if ((term.holes >> hole & 1) == 0) return function;
  if (term.op == Op::hole) return argument;
  const TermId first = fill(term.first, hole, argument);
  return make(term.op, first, fill(term.second, hole, argument));
}

TermId Terms::with_slots(TermId id, std::span<const TermId> values) {
  const Term term = terms_[id];
  if (term.op == Op::slot && term.index < values.size()) return values[term.index];
  if (term.first == none && term.second == none) return id;
  const TermId first = with_slots(term.first, values);
  return make(term.op, first, with_slots(term.second, values));
}

std::vector<TermId> Terms::operands(Op op, TermId chain) const {
  if (terms_[chain].op != op) return {chain};
  std::vector<TermId> all = operands(op, terms_[chain].first);
  for (const TermId operand : operands(op, terms_[chain].second)) all.push_back(operand);
  return all;
}

TermId Terms::with_string(Op op, std::string_view string) {
  const std::uint64_t hash = hash_pair(name_of(op).hash, hash_text(string));
  if (const TermId* known = find_in(ids_, hash)) return *known;
  strings_.emplace_back(string);
  return intern({.op = op, .index = static_cast<std::uint32_t>(strings_.size() - 1), .hash = hash});
}

TermId Terms::intern(const Term& term) {
  const auto [entry, is_new] = ids_.try_emplace(term.hash, static_cast<TermId>(terms_.size()));
  if (is_new) terms_.push_back(term);
  return entry->second;
}

}  // namespace inferex::english
