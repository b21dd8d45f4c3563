#include "engine/lines/similar.h"

#include <algorithm>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/lines/evidence.h"
#include "engine/regex/offsets.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t lines_compared = 200;
/// A longer regex is not worth the time.
constexpr std::size_t max_slots = 1'000;

// A line may differ by one point more than the regex has words, so most of a short one must hold,
// and by no more than two other words or three other counts.
constexpr std::size_t points_for_count = 2;
constexpr std::size_t points_for_word = 3;
constexpr std::size_t max_points = 6;

/// A word or a mark of the regex, and what may stand in its place.
struct Slot {
  Regex exact;
  Regex other_count = Regex::nothing();
  Regex other_word = Regex::nothing();
};

std::vector<Slot> slots_of(const Regex& regex) {
  const CharSet word = chars::word() | CharSet::of(U".-") | ~chars::ascii();
  const auto is_word = [&](const Regex& token) {
    return has_alphanumerics(characters_used(token)) && word.includes(characters_used(token));
  };
  std::vector<Slot> slots;
  for (const Regex& token : tokens_of(regex)) {
    // The pieces of a word such as `amd\d+` share a slot, or each would take a shred of "all".
    if (!slots.empty() && is_word(slots.back().exact) && is_word(token)) {
      slots.back().exact = Regex::concat({slots.back().exact, token});
    } else {
      slots.push_back({token});
    }
  }
  for (auto& [exact, other_count, other_word] : slots) {
    CharSet used = characters_used(exact);
    if (used.intersects(chars::digit())) used = used | chars::digit();
    const bool is_run = as_run(exact) && exact.kind() != Regex::Kind::literal;
    if (is_word(exact) || is_run || chars::space().includes(used)) other_count = run_of(used);
    if (is_word(exact) || (is_run && has_alphanumerics(used))) other_word = run_of(used | word);
  }
  return slots;
}

bool is_near(const std::vector<Slot>& slots, std::u32string_view line) {
  const auto words = static_cast<std::size_t>(std::ranges::count_if(
      slots, [](const Slot& slot) { return slot.other_word.kind() != Regex::Kind::nothing; }));
  // Where the slots so far can end, for at most each number of points.
  std::vector<Offsets> reached(std::min(words + 1, max_points) + 1, Offsets{0});
  for (const Slot& slot : slots) {
    for (std::size_t points = reached.size(); points-- > 0;) {
      Offsets ends = advance(slot.exact, line, reached[points]);
      const auto add = [&](const Regex& other, std::size_t price) {
        if (price > points) return;
        Offsets all;
        std::ranges::set_union(ends, advance(other, line, reached[points - price]),
                               std::back_inserter(all));
        ends = std::move(all);
      };
      add(slot.other_count, points_for_count);
      add(slot.other_word, points_for_word);
      reached[points] = std::move(ends);
    }
  }
  return std::ranges::binary_search(reached.back(), line.size());
}

}  // namespace

Regex outline_of(const Regex& regex) {
  std::vector<Regex> factors;
  for (const auto& [exact, other_count, other_word] : slots_of(regex)) {
    factors.push_back(Regex::either({exact, other_count, other_word}));
  }
  return Regex::concat(std::move(factors));
}

std::vector<std::string_view> near_misses(const Regex& regex, Lines lines,
                                          const std::stop_token& stop) {
  const std::vector<Slot> slots = slots_of(regex);
  if (slots.size() > max_slots || is_boolean(regex)) return {};
  Matcher exact(regex);
  const std::vector<char> in_outline = verdicts_on(lines, outline_of(regex), stop);
  LineSample sample(lines_compared);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    throw_if_cancelled(stop);
    if (in_outline[i] != 0 && !exact.matches(lines[i])) sample.add(lines[i]);
  }
  std::vector<std::string_view> near = sample.lines();
  std::erase_if(near, [&](std::string_view line) {
    throw_if_cancelled(stop);
    return !is_near(slots, decode_utf8(line));
  });
  return near;
}

}  // namespace inferex
