#include "engine/automata/terms.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/text/cancellation.h"

namespace inferex::automata {

/// Room for the terms of a usual regex, so that nothing has to grow.
constexpr std::size_t usual_size = 128;

// Interning.

inline std::size_t Terms::Hash::operator()(const Term& term) const {
  constexpr std::uint64_t odd = 0x9E37'79B9'7F4A'7C15;
  std::uint64_t hash = (std::uint64_t{term.left} << 32 | term.right) * odd;
  hash += (std::uint64_t{term.max} << 24) + (std::uint64_t{term.min} << 3) +
          static_cast<unsigned>(term.op);
  if (term.op == Op::character) hash += term.first.low * odd + term.first.high;
  return (hash ^ hash >> 32) * odd >> 32;
}

inline bool Terms::Equal::operator()(TermId id, const Term& term) const {
  const Term& other = (*terms)[id];
  return other.left == term.left && other.right == term.right && other.op == term.op &&
         other.min == term.min && other.max == term.max &&
         (term.op != Op::character || (other.wide == term.wide && other.first == term.first));
}

/// Most terms are the only user of their later operand, and so need no hashing.
/// It is inlined so that a new term goes from registers to its place: a copy stalls the processor.
[[gnu::always_inline]] inline TermId Terms::intern(const Term& term) {
  if (const TermId user = terms_[std::max(term.left, term.right)].first_user; user != nothing) {
    if (Equal{&terms_}(user, term)) return user;
    if (const auto found = interned_.find(term); found != interned_.end()) return *found;
  }
  const TermId id = size();
  terms_.emplace_back() = term;
  remember(id);
  return id;
}

inline void Terms::remember(TermId id) {
  TermId& user = terms_[std::max(terms_[id].left, terms_[id].right)].first_user;
  if (user == nothing) {
    user = id;
  } else {
    interned_.insert(id);
  }
}

// Building terms.

Terms::Terms(Universe universe)
    : interned_(usual_size, Hash{&terms_}, Equal{&terms_}),
      universe_(universe == Universe::lines ? ~AsciiMask::of('\n') : ~AsciiMask{}) {
  terms_.reserve(usual_size);
  operands_.reserve(usual_size / 4);
  ascii_sets_.reserve(usual_size / 8);
  ascii_sets_.push_back(universe_);
  terms_.assign({{.nullable = never}, {.nullable = always}, {.nullable = on_boundary}});
  const Term any{.op = Op::character, .first_wide = true, .wide = Wide::all, .first = universe_};
  anything_ = repeat(intern(any), 0, Regex::unbounded);
}

TermId Terms::add(const Regex& regex, TermId next) {
  using Kind = Regex::Kind;
  switch (regex.kind()) {
    case Kind::nothing:
      return nothing;
    case Kind::empty:
      return next;
    case Kind::boundary:
      if (!std::exchange(has_boundary_, true)) ascii_sets_.push_back(word_mask);
      return concat(boundary, next);
    case Kind::literal:
      for (const char32_t c : std::views::reverse(regex.text())) next = concat(character(c), next);
      return next;
    case Kind::set:
      return concat(character(regex.members()), next);
    case Kind::concat:
      for (const Regex& part : std::views::reverse(regex.children())) next = add(part, next);
      return next;
    case Kind::either:
      return concat(add_list(Op::either, regex), next);
    case Kind::both:
      return concat(add_list(Op::both, regex), next);
    case Kind::repeat:
      return concat(repeat(add(regex.body()), regex.min(), regex.max()), next);
    case Kind::capture:
      return add(regex.body(), next);
    case Kind::negation: {
      const TermId any_line = repeat(character(chars::dot()), 0, Regex::unbounded);
      return concat(minus(any_line, add(regex.body())), next);
    }
  }
  return nothing;
}

TermId Terms::add_list(Op op, const Regex& regex) {
  const std::size_t start = operands_.size();
  for (const Regex& child : regex.children()) push_operands(op, add(child));
  return pop_list(op, start);
}

TermId Terms::character(char32_t c) {
  if (c >= ascii_size) {
    const std::size_t known = size();
    const TermId id =
        intern({.op = Op::character, .first_wide = true, .wide = Wide::single, .min = c});
    if (id >= known) wide_singles_.push_back(c);
    return id;
  }
  if (ascii_terms_[c] == nothing) {
    ascii_singles_ = ascii_singles_ | AsciiMask::of(c);
    ascii_terms_[c] = intern({.op = Op::character, .first = AsciiMask::of(c)});
  }
  return ascii_terms_[c];
}

TermId Terms::character(const CharSet& members) {
  Term term{.op = Op::character};
  for (const auto& range : members.ranges()) {
    if (range.first >= ascii_size) break;
    term.first = term.first | (AsciiMask::range(range.first, range.last) & universe_);
  }
  const CharSet::Range top = members.ranges().back();
  term.first_wide = top.last >= ascii_size;
  if (top.first <= ascii_size && top.last == CharSet::last_code_point) {
    term.wide = Wide::all;
  } else if (term.first_wide) {
    CharSet wide = members - chars::ascii();
    term.wide = Wide::set;
    term.min = std::find(wide_sets_.begin(), wide_sets_.end(), wide) - wide_sets_.begin();
    if (term.min == wide_sets_.size()) wide_sets_.push_back(std::move(wide));
  }
  const std::size_t known = size();
  const TermId id = intern(term);
  if (id >= known) ascii_sets_.push_back(term.first);
  return id;
}

TermId Terms::concat(TermId left, TermId right) {
  if (left == nothing || right == nothing) return nothing;
  if (left == empty) return right;
  if (right == empty) return left;
  if (left == anything_ && right == anything_) return left;
  return binary(Op::concat, left, right);
}

TermId Terms::repeat(TermId body, std::uint32_t min, std::uint32_t max) {
  if (max == 0 || body == empty) return empty;
  if (body == nothing) return min == 0 ? empty : nothing;
  const Term& inner = terms_[body];
  if (inner.nullable == always) min = 0;
  if (body == anything_ || (max == 1 && (min == 1 || inner.nullable == always))) return body;
  return intern({.op = Op::repeat,
                 .nullable = min == 0 ? std::uint8_t{always} : inner.nullable,
                 .first_wide = inner.first_wide,
                 .left = body,
                 .min = min,
                 .max = max,
                 .first = inner.first});
}

TermId Terms::minus(TermId a, TermId b) {
  if (a == nothing || a == b || b == anything_) return nothing;
  return b == nothing ? a : binary(Op::minus, a, b);
}

TermId Terms::differ(TermId a, TermId b) {
  if (a == b) return nothing;
  if (a > b) std::swap(a, b);
  return a == nothing ? b : binary(Op::differ, a, b);
}

TermId Terms::binary(Op op, TermId left, TermId right) {
  const Term& a = terms_[left];
  const Term& b = terms_[right];
  Term term{.op = op, .first_wide = a.first_wide, .left = left, .right = right, .first = a.first};
  if (op == Op::both) {
    term.first = a.first & b.first;
    term.first_wide = a.first_wide && b.first_wide;
  } else if (op == Op::concat ? a.nullable != never : op != Op::minus) {
    term.first = a.first | b.first;
    term.first_wide = a.first_wide || b.first_wide;
  }
  switch (op) {
    case Op::either:
      term.nullable = a.nullable | b.nullable;
      break;
    case Op::minus:
      term.nullable = a.nullable & ~b.nullable;
      break;
    case Op::differ:
      term.nullable = a.nullable ^ b.nullable;
      break;
    default:
      term.nullable = a.nullable & b.nullable;
  }
  return intern(term);
}

void Terms::push_operands(Op op, TermId term) {
  for (; terms_[term].op == op; term = terms_[term].right) operands_.push_back(terms_[term].left);
  operands_.push_back(term);
}

/// Makes a list of the operands from `start` on, and takes them off the stack.
TermId Terms::pop_list(Op op, std::size_t start) {
  const TermId unit = op == Op::either ? nothing : anything_;
  const TermId zero = op == Op::either ? anything_ : nothing;
  const auto first = operands_.begin() + static_cast<std::ptrdiff_t>(start);
  TermId list = zero;
  if (std::find(first, operands_.end(), zero) == operands_.end()) {
    if (operands_.size() > start + 1) std::sort(first, operands_.end());
    list = unit;
    TermId previous = unit;
    for (auto operand = first; operand != operands_.end(); previous = *operand++) {
      if (*operand == unit || *operand == previous) continue;
      list = list == unit ? *operand : binary(op, *operand, list);
    }
  }
  operands_.resize(start);
  return list;
}

AsciiAlphabet Terms::ascii_alphabet() const { return {ascii_singles_, ascii_sets_}; }

TermId Terms::collect_garbage(std::size_t base, TermId needed) {
  // A term's operands have smaller ids, so one pass down marks and one pass up moves.
  std::vector<bool> used(size());
  used[needed] = true;
  for (std::size_t id = needed; id >= base; --id) {
    if (used[id]) used[terms_[id].left] = used[terms_[id].right] = true;
  }
  std::vector<TermId> moved(size());
  TermId kept = 0;
  for (TermId id = 0; id < size(); ++id) {
    if (id >= base && !used[id]) continue;
    moved[id] = kept;
    Term& term = terms_[kept++] = terms_[id];
    term.left = moved[term.left];
    term.right = moved[term.right];
    term.visit = 0;
    term.first_user = nothing;
  }
  terms_.resize(kept);
  visits_ = 0;
  interned_.clear();
  for (TermId id = boundary + 1; id < kept; ++id) remember(id);
  return moved[needed];
}

// Derivatives.

Step Terms::step(State from, char32_t c) {
  CancellationScope::poll();
  const bool is_word = has_boundary_ && c < ascii_size && word_mask.contains(c);
  Reading reading{c, is_word != from.after_word, ~AsciiMask{}};
  if (has_boundary_) reading.alike = is_word ? word_mask : ~word_mask;
  const TermId target = derive(from.term, reading);
  return {{target, is_word && target != nothing}, reading.alike};
}

/// Every test of the character passes through here, so `alike` keeps those that would test the
/// same.
inline bool Terms::may_start(TermId term, Reading& reading) const {
  if (reading.c >= ascii_size) return terms_[term].first_wide;
  const AsciiMask first = terms_[term].first;
  const bool may = first.contains(reading.c);
  reading.alike = reading.alike & (may ? first : ~first);
  return may;
}

bool Terms::takes_wide(const Term& term, char32_t c) const {
  if (term.wide == Wide::set) return wide_sets_[term.min].contains(c);
  return term.wide == Wide::all || term.min == c;
}

TermId Terms::derive(TermId term, Reading& reading) {
  if (!may_start(term, reading)) return nothing;
  const Term& head = terms_[term];
  // Most states are inside a literal.
  if (head.op == Op::concat && terms_[head.left].op == Op::character && reading.c < ascii_size) {
    return head.right;
  }
  if (head.op >= Op::both) return derive_boolean(term, reading);
  const std::size_t start = operands_.size();
  push_derivatives(term, empty, reading, ++visits_);
  return pop_list(Op::either, start);
}

/// Pushes the alternatives of the derivative of `id`, each followed by `next`. It loops along
/// concatenations and lists, so it recurses only as deep as the regex nests.
void Terms::push_derivatives(TermId id, TermId next, Reading& reading, std::uint32_t visit) {
  while (may_start(id, reading)) {
    // Alternatives often share a tail, which a long chain of optionals would make quadratic.
    if (next == empty && std::exchange(terms_[id].visit, visit) == visit) return;
    // New terms may move this one, so the loop copies what it needs.
    const Term term{.op = terms_[id].op,
                    .left = terms_[id].left,
                    .right = terms_[id].right,
                    .min = terms_[id].min,
                    .max = terms_[id].max};
    switch (term.op) {
      case Op::character:
        if (reading.c < ascii_size || takes_wide(terms_[id], reading.c))
          push_operands(Op::either, next);
        return;
      case Op::concat:
        if (may_start(term.left, reading)) {
          push_derivatives(term.left, concat(term.right, next), reading, visit);
        }
        if (!nullable(term.left, reading.at_boundary)) return;
        id = term.right;
        break;
      case Op::either:
        push_derivatives(term.left, next, reading, visit);
        id = term.right;
        break;
      case Op::repeat: {
        const bool satisfied = term.min == 0 || nullable(term.left, reading.at_boundary);
        const std::uint32_t min = satisfied ? 0 : term.min - 1;
        const std::uint32_t max = term.max == Regex::unbounded ? term.max : term.max - 1;
        next = concat(min == term.min && max == term.max ? id : repeat(term.left, min, max), next);
        id = term.left;
        break;
      }
      default:
        return push_operands(Op::either, concat(derive_boolean(id, reading), next));
    }
  }
}

TermId Terms::derive_boolean(TermId id, Reading& reading) {
  const Op op = terms_[id].op;
  if (op != Op::both) {
    const TermId left = derive(terms_[id].left, reading);
    const TermId right = derive(terms_[id].right, reading);
    return op == Op::minus ? minus(left, right) : differ(left, right);
  }
  const std::size_t start = operands_.size();
  for (; terms_[id].op == op; id = terms_[id].right)
    push_operands(op, derive(terms_[id].left, reading));
  push_operands(op, derive(id, reading));
  return pop_list(op, start);
}

}  // namespace inferex::automata
