#include "tools/train_english/judge.h"

#include <algorithm>
#include <random>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/english/ccg/symbol.h"
#include "engine/regex/properties.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

constexpr std::size_t most_states = 4'000;
constexpr std::size_t lines_to_execute = 40;

const CharSet& printable() {
  static const CharSet members = CharSet::range(' ', '~') | CharSet::of('\t');
  return members;
}

Regex over_printable(const Regex& regex) {
  return Regex::both({regex, Regex::repeat(Regex::set(printable()), 0, Regex::unbounded)});
}

// The tree factories already flatten and drop repeats, so this only orders the operands.
Regex locally_rewritten(const Regex& regex) {
  Regex inside = map_children(regex, locally_rewritten);
  if (inside.kind() != Kind::either && inside.kind() != Kind::both) return inside;
  std::vector<Regex> operands(inside.children().begin(), inside.children().end());
  std::sort(operands.begin(), operands.end(),
            [](const Regex& a, const Regex& b) { return a.hash() < b.hash(); });
  return with_children(inside, std::move(operands));
}

// A random string that follows the tree. It ignores `~` and all but one side of `&`, so it matches
// only some of the time.
void draw(const Regex& regex, std::mt19937& random, std::u32string& line) {
  const auto children = regex.children();
  switch (regex.kind()) {
    case Kind::literal:
      line += regex.text();
      return;
    case Kind::set: {
      const CharSet members = regex.members() & printable();
      if (members.empty()) return;
      const CharSet::Range range = members.ranges()[random() % members.ranges().size()];
      line += static_cast<char32_t>(range.first + random() % (range.last - range.first + 1));
      return;
    }
    case Kind::either:
    case Kind::both:
      return draw(children[random() % children.size()], random, line);
    case Kind::repeat:
      for (auto n = std::min<std::size_t>(regex.max(), regex.min() + random() % 4); n > 0; --n) {
        draw(regex.body(), random, line);
      }
      return;
    default:
      for (const Regex& child : children) draw(child, random, line);
  }
}

}  // namespace

void add_tests(const Regex& reference, Task& task) {
  constexpr std::size_t accepted = 8, rejected = 6, tries = 60;
  std::mt19937 random(1);
  Matcher matcher(reference);
  for (std::size_t i = 0; i < tries; ++i) {
    std::u32string line;
    draw(reference, random, line);
    if (task.accept.size() < accepted && matcher.matches(line)) task.accept.push_back(line);
    // A character of a sample is lost, doubled or changed.
    line = task.samples[random() % task.samples.size()];
    if (line.empty()) continue;
    const std::size_t at = random() % line.size();
    constexpr std::u32string_view others = U"0945azK .-/,@";
    line.replace(at, 1, i % 3 == 2 ? 1 : 2 * (i % 3),
                 i % 3 == 2 ? others[random() % others.size()] : line[at]);
    if (task.reject.size() < rejected && !matcher.matches(line)) task.reject.push_back(line);
  }
}

bool Judge::solves(const Regex& regex, const Task& task) {
  if (task.accept.empty()) return equal(regex, task.truth);
  Matcher matcher(regex);
  const auto matches = [&](const std::u32string& line) { return matcher.matches(line); };
  return std::ranges::none_of(task.reject, matches) &&
         10 * std::ranges::count_if(task.accept, matches) >= 9 * std::ssize(task.accept);
}

bool Judge::equal(const Regex& regex, const Regex& gold) {
  const auto [verdict, is_new] = verdicts_.try_emplace(hash_pair(regex.hash(), gold.hash()));
  if (is_new) verdict->second = regex == gold || decide(regex, gold);
  return verdict->second;
}

bool Judge::decide(const Regex& regex, const Regex& gold) {
  switch (equality_) {
    case Equality::string:
      return false;
    case Equality::heuristic:
      return locally_rewritten(regex) == locally_rewritten(gold);
    case Equality::execution:
      return same_on_probes(regex, gold);
    case Equality::dfa:
      return same_on_probes(regex, gold) && same_automaton(regex, gold);
  }
  return false;
}

// Half of the drawn lines lose a character, to have near misses among them.
bool Judge::same_on_probes(const Regex& regex, const Regex& gold) {
  std::vector<Probe>& probes = probes_[gold.hash()];
  if (probes.empty()) {
    std::mt19937 random(1);
    Matcher matcher(gold);
    for (std::size_t i = 0; i < (equality_ == Equality::dfa ? 2 : lines_to_execute); ++i) {
      std::u32string line;
      draw(gold, random, line);
      if (i % 2 == 1 && !line.empty()) line.erase(random() % line.size(), 1);
      probes.push_back({line, matcher.matches(line)});
    }
  }
  Matcher matcher(regex);
  return std::all_of(probes.begin(), probes.end(), [&](const Probe& probe) {
    return matcher.matches(probe.line) == probe.matches;
  });
}

bool Judge::same_automaton(const Regex& regex, const Regex& gold) {
  try {
    for (const bool in_gold : {true, false}) {
      auto line = shortest_only_in(over_printable(in_gold ? gold : regex), in_gold ? regex : gold,
                                   most_states);
      if (!line) continue;
      probes_[gold.hash()].push_back({std::move(*line), in_gold});
      return false;
    }
    return true;
  } catch (const LimitError&) {
    return false;
  }
}

}  // namespace inferex::english
