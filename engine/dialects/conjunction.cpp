#include "engine/dialects/conjunction.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/automata/compare.h"
#include "engine/automata/elimination.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;

/// Any text of these characters and of such a length.
struct Frame {
  CharSet members = chars::dot();
  Bounds length{0, Regex::unbounded};
};

std::optional<Frame> as_frame(const Regex& regex) {
  const auto members = as_class(regex.kind() == Kind::repeat ? regex.body() : regex);
  if (!members) return std::nullopt;
  return Frame{*members, length_bounds(regex)};
}

/// A condition of the kind "starts with", "contains" or "ends with".
struct Occurrence {
  Regex core;
  bool open_before = false;
  bool open_after = false;
};

Occurrence as_occurrence(const Regex& condition, const Regex& filler) {
  auto parts = factors_of(condition);
  Occurrence occurrence;
  occurrence.open_before = parts.front() == filler;
  if (occurrence.open_before) parts = parts.subspan(1);
  occurrence.open_after = !parts.empty() && parts.back() == filler;
  occurrence.core = Regex::concat({parts.begin(), parts.end() - (occurrence.open_after ? 1 : 0)});
  return occurrence;
}

/// The occurrences side by side, in each order that they allow.
Regex in_any_order(const std::vector<Occurrence>& occurrences, const Regex& filler) {
  std::vector<std::size_t> order(occurrences.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Regex> sequences;
  do {
    std::vector<Regex> parts{occurrences[order[0]].core};
    for (std::size_t i = 1; i < order.size(); ++i) {
      const bool fits = occurrences[order[i - 1]].open_after && occurrences[order[i]].open_before;
      parts.insert(parts.end(), {fits ? filler : Regex::nothing(), occurrences[order[i]].core});
    }
    sequences.push_back(Regex::concat(std::move(parts)));
  } while (std::next_permutation(order.begin(), order.end()));
  const auto padding = [&](bool Occurrence::* open) {
    const bool all = std::all_of(occurrences.begin(), occurrences.end(),
                                 [open](const Occurrence& o) { return o.*open; });
    return all ? filler : Regex();
  };
  return Regex::concat({padding(&Occurrence::open_before), Regex::either(std::move(sequences)),
                        padding(&Occurrence::open_after)});
}

/// What a person would try: `[a-z]+&.*er` is `[a-z]*er`. Each guess has yet to be checked.
std::vector<Regex> guesses(const Regex& conjunction) {
  // Six orders can be read; twenty-four cannot.
  constexpr std::size_t max_permuted = 3;
  const CharSet allowed = characters_used(conjunction);
  const Regex filler = Regex::repeat(Regex::set(allowed), 0, Regex::unbounded);
  std::vector<Regex> found;
  std::vector<Occurrence> occurrences;
  for (const Regex& condition : conjunction.children()) {
    if (is_boolean(condition)) continue;
    found.push_back(normal_form(restricted_to(allowed, condition)));
    if (!as_frame(condition)) occurrences.push_back(as_occurrence(found.back(), filler));
  }
  if (occurrences.size() > 1 && occurrences.size() <= max_permuted) {
    found.push_back(normal_form(in_any_order(occurrences, filler)));
  }
  return found;
}

/// `\bx\b&y` is `\b(x&y)\b`. Returns those three parts.
std::vector<Regex> hoist_boundaries(const Regex& conjunction) {
  Regex before;
  Regex after;
  Regex core = map_children(conjunction, [&](const Regex& condition) {
    auto parts = factors_of(condition);
    for (; !parts.empty() && parts.front().kind() == Kind::boundary; parts = parts.subspan(1))
      before = parts.front();
    for (; !parts.empty() && parts.back().kind() == Kind::boundary;
         parts = parts.first(parts.size() - 1))
      after = parts.back();
    return Regex::concat({parts.begin(), parts.end()});
  });
  return {before, core.kind() == Kind::both ? merge_frames(core) : core, after};
}

std::optional<Regex> smallest_equivalent(const Regex& regex, std::size_t max_size) {
  if (!is_boolean(regex)) return regex;
  std::optional<Regex> best;
  if (regex.kind() == Kind::both) {
    for (const Regex& guess : guesses(regex)) {
      if (printed_size(guess) > max_size || !interchangeable(guess, regex)) continue;
      best = guess;
      max_size = printed_size(guess);
    }
  }
  if (best || regex.holds(Kind::boundary)) return best;
  return through_dfa(regex, max_size);
}

}  // namespace

Regex merge_frames(const Regex& conjunction) {
  Frame merged;
  std::vector<Regex> conditions;
  for (const Regex& condition : conjunction.children()) {
    if (const auto frame = as_frame(condition)) {
      merged = {merged.members & frame->members,
                {std::max(merged.length.min, frame->length.min),
                 std::min(merged.length.max, frame->length.max)}};
    } else {
      conditions.push_back(condition);
    }
  }
  const bool says_nothing = merged.members == Frame{}.members && merged.length == Frame{}.length;
  if (!says_nothing || conditions.empty()) {
    conditions.push_back(
        Regex::repeat(Regex::set(merged.members), merged.length.min, merged.length.max));
  }
  return Regex::both(std::move(conditions));
}

std::optional<Regex> plain_equivalent(const Regex& condition, std::size_t max_size) {
  if (condition.kind() != Kind::both) return smallest_equivalent(condition, max_size);
  std::vector<Regex> parts = hoist_boundaries(condition);
  const auto core = smallest_equivalent(parts[1], max_size);
  if (!core) return std::nullopt;
  parts[1] = *core;
  return Regex::concat(std::move(parts));
}

Regex restricted_to(const CharSet& allowed, const Regex& regex) {
  switch (regex.kind()) {
    case Kind::set:
      return Regex::set(regex.members() & allowed);
    case Kind::literal:
      return allowed.includes(characters_used(regex)) ? regex : Regex::nothing();
    case Kind::negation:
      return Regex::both({regex, Regex::repeat(Regex::set(allowed), 0, Regex::unbounded)});
    default:
      return map_children(regex, [&](const Regex& child) { return restricted_to(allowed, child); });
  }
}

bool interchangeable(const Regex& a, const Regex& b) {
  // One character on each side is all that `\b` can see.
  const bool sees_context = a.holds(Kind::boundary) || b.holds(Kind::boundary);
  const Regex side = sees_context ? Regex::set(CharSet::of(U"a ")) : Regex();
  return surely_same_language(Regex::concat({side, a, side}), Regex::concat({side, b, side}));
}

}  // namespace inferex::printing
