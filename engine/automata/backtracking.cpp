// A loop takes exponential time exactly when some text can pass through it in two ways, since that
// text can be repeated. We look for two such paths in the loop's position automaton.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/regex/properties.h"
#include "engine/text/cancellation.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

/// From this many ambiguous choices in a row, a bounded repeat is as slow as an endless one.
constexpr std::uint32_t many_choices = 10;

class Loop {
 public:
  explicit Loop(const Regex& body) {
    const Fragment whole = build(body);
    link(whole.last, {start});
    link({start}, whole.first);
  }

  /// A loop too large to examine counts as ambiguous.
  bool is_ambiguous() {
    std::vector<std::pair<Position, Position>> pending{{start, start}};
    std::set<std::pair<Position, Position>> seen{pending.front()};
    while (!pending.empty() && work_ < max_work) {
      CancellationScope::poll();
      const auto [a, b] = pending.back();
      pending.pop_back();
      const Positions after_a = successors(a);
      const Positions after_b = successors(b);
      work_ += after_a.size() * after_b.size();
      for (std::size_t i = 0; i < after_a.size() && work_ < max_work; ++i) {
        for (std::size_t j = a == b ? i : 0; j < after_b.size(); ++j) {
          const Position x = after_a[i];
          const Position y = after_b[j];
          if (x == y && (a != b || i != j)) return true;
          if (members_[x].intersects(members_[y]) && seen.emplace(x, y).second)
            pending.emplace_back(x, y);
        }
      }
    }
    return work_ >= max_work;
  }

 private:
  using Position = std::uint32_t;
  /// A position is listed once for each way to get there.
  using Positions = std::vector<Position>;

  struct Fragment {
    Positions first;
    Positions last;
    /// In how many ways it matches the empty string; two stands for more.
    int empties = 1;
  };

  /// Between two turns. Like the position of a `\b`, it reads no character.
  static constexpr Position start = 0;
  /// In pairs of positions; some milliseconds.
  static constexpr std::size_t max_work = 2'000'000;
  static constexpr std::size_t work_per_position = 20;

  /// The positions that can read the character after `origin`'s, and `start` if a turn can end.
  [[nodiscard]] Positions successors(Position origin) const {
    Positions next;
    // What may lie between two characters: `\b`, the end of a turn, and `\b` again.
    constexpr int max_hops = 3;
    const auto add = [&](auto& self, Position from, int hops, bool past_boundary) -> void {
      for (const Position to : follow_[from]) {
        const bool reads = !members_[to].empty();
        if (to == start || (reads && (!past_boundary || may_part(origin, to)))) next.push_back(to);
        if (!reads && hops < max_hops) self(self, to, hops + 1, past_boundary || to != start);
      }
    };
    add(add, origin, 0, false);
    return next;
  }

  /// Whether a word boundary can lie between the two.
  [[nodiscard]] bool may_part(Position a, Position b) const {
    const CharSet both = members_[a] | members_[b];
    return a == start || (both.intersects(chars::word()) && !chars::word().includes(both));
  }

  static void append(Positions& to, const Positions& more) {
    to.insert(to.end(), more.begin(), more.end());
  }

  void link(const Positions& from, const Positions& to) {
    work_ += from.size() * to.size();
    if (work_ >= max_work) return;
    for (const Position position : from) append(follow_[position], to);
  }

  Fragment position(CharSet members) {
    const Position added = members_.size();
    members_.push_back(std::move(members));
    follow_.emplace_back();
    work_ += work_per_position;
    return {{added}, {added}, 0};
  }

  void extend(Fragment& head, Fragment tail) {
    link(head.last, tail.first);
    for (int way = 0; way < head.empties; ++way) append(head.first, tail.first);
    for (int way = 0; way < tail.empties && work_ < max_work; ++way) append(tail.last, head.last);
    work_ += tail.last.size();
    head.last = std::move(tail.last);
    head.empties = std::min(head.empties * tail.empties, 2);
  }

  Fragment build_repeat(const Regex& regex) {
    const bool loops = regex.max() - regex.min() >= many_choices;
    Fragment tail;
    for (std::uint32_t i = 0; i < (loops ? 1 : regex.max() - regex.min()); ++i) {
      Fragment turn = build(regex.body());
      if (loops) link(turn.last, turn.first);
      extend(turn, std::move(tail));
      tail = std::move(turn);
      tail.empties = 1;
    }
    Fragment whole;
    for (std::uint32_t i = 0; i < regex.min() && work_ < max_work; ++i)
      extend(whole, build(regex.body()));
    extend(whole, std::move(tail));
    return whole;
  }

  Fragment build(const Regex& regex) {
    Fragment whole;
    if (++work_ >= max_work) return whole;
    switch (regex.kind()) {
      case Kind::set:
      case Kind::boundary:
        return position(regex.members());
      case Kind::repeat:
        return build_repeat(regex);
      case Kind::both:
      case Kind::negation:
        // However these are printed, they match their own span in one way.
        return build(Regex::repeat(Regex::set(characters_used(regex)), 1, Regex::unbounded));
      case Kind::either:
        whole.empties = 0;
        for (const Regex& child : regex.children()) {
          const Fragment alternative = build(child);
          append(whole.first, alternative.first);
          append(whole.last, alternative.last);
          whole.empties = std::min(whole.empties + alternative.empties, 2);
        }
        return whole;
      default:
        for (const char32_t c : regex.text()) extend(whole, position(CharSet::of(c)));
        for (const Regex& child : regex.children()) extend(whole, build(child));
        return whole;
    }
  }

  std::vector<CharSet> members_{1};
  std::vector<Positions> follow_{1};
  std::size_t work_ = 0;
};

bool is_variable_repeat(const Regex& regex) {
  if (regex.kind() == Kind::capture) return is_variable_repeat(regex.body());
  return regex.kind() == Kind::repeat && regex.min() < regex.max();
}

/// Whether many adjacent repeats compete for the same characters, as `[a-z]?` written 30 times.
bool is_ambiguous_chain(const Regex& regex) {
  if (regex.kind() != Kind::concat) return false;
  const auto parts = regex.children();
  for (auto part = parts.begin(); part != parts.end();) {
    part = std::find_if(part, parts.end(), is_variable_repeat);
    const auto end = std::find_if_not(part, parts.end(), is_variable_repeat);
    std::uint32_t contested = 0;
    for (CharSet open; end - part + contested > many_choices && part != end; ++part) {
      if (open.intersects(first_characters(*part)) && ++contested == many_choices) return true;
      open = may_be_empty(*part) ? open | first_characters(*part) : first_characters(*part);
    }
    part = end;
  }
  return false;
}

/// Whether it matches some text of only these characters.
bool can_stay_within(const CharSet& allowed, const Regex& regex) {
  const auto can = [&](const Regex& child) { return can_stay_within(allowed, child); };
  if (regex.kind() == Kind::set) return allowed.intersects(regex.members());
  if (regex.kind() == Kind::either) return std::ranges::any_of(regex.children(), can);
  if (regex.kind() == Kind::boundary)
    return allowed.intersects(chars::word()) && !chars::word().includes(allowed);
  if (regex.kind() == Kind::negation || (regex.kind() == Kind::repeat && regex.min() == 0))
    return true;
  return std::ranges::all_of(regex.text(), [&](char32_t c) { return allowed.contains(c); }) &&
         std::ranges::all_of(regex.children(), can);
}

/// Two repeats compete if both could take some text and all that lies between them. Each pair
/// that does multiplies the ways by the number of places where the first can stop.
class Competition {
 public:
  explicit Competition(const Regex& regex) { visit(regex, {}); }
  double ways = 1;

 private:
  static constexpr double line_length = 1000;
  /// Older rivals add little, and would make a long regex take cubic time here.
  static constexpr std::size_t max_rivals = 8;

  struct Rival {
    const Regex* repeat;
    CharSet members;
    double ways;
    std::vector<Regex> since;
  };
  using Rivals = std::vector<Rival>;

  static double choices(std::uint32_t min, std::uint32_t max) {
    return std::min(1.0 + max - min, line_length);
  }

  static double stops(const Rival& rival, const Regex& repeat, const CharSet& members) {
    const Regex& first = *rival.repeat;
    if (!rival.members.intersects(members)) return 1;
    const CharSet shared = rival.members & members;
    const auto stays = [&](const Regex& part) { return can_stay_within(shared, part); };
    if (!stays(first.body()) || !stays(repeat.body()) || !std::ranges::all_of(rival.since, stays))
      return 1;
    const Regex between = Regex::concat(rival.since);
    // A group's characters say too little: it may well refuse them in this order.
    if (!as_class(first.body()) &&
        surely_same_language(Regex::both({Regex::repeat(first.body(), 1, Regex::unbounded),
                                          Regex::concat({between, repeat.body(), any_text()})}),
                             Regex::nothing())) {
      return 1;
    }
    return std::min({choices(first.min(), first.max()), choices(repeat.min(), repeat.max()),
                     line_length / std::max(length_bounds(between).min, 1U)});
  }

  /// Returns the repeats in `regex` that may compete with what follows it.
  Rivals visit(const Regex& regex, const Rivals& earlier) {
    if (!regex.holds(Kind::repeat)) return {};
    CancellationScope::poll();
    if (regex.kind() == Kind::concat) return visit_sequence(regex, earlier);
    const double before = ways;
    double most = ways;
    Rivals found;
    for (const Regex& child : regex.children()) {
      ways = before;
      std::ranges::move(visit(child, earlier), std::back_inserter(found));
      most = std::max(most, ways);
    }
    ways = most;
    if (has_ambiguous_turns(regex)) {
      const Bounds length = length_bounds(regex.body());
      const double splits =
          std::pow(std::max(choices(length.min, length.max), 2.0), regex.max() - 1.0);
      ways *= splits;
      for (Rival& rival : found) rival.ways *= splits;
    }
    if (regex.min() == regex.max()) return found;
    CharSet members = characters_used(regex);
    for (const Rival& rival : earlier)
      ways = std::max(ways, rival.ways * stops(rival, regex, members));
    found.push_back({&regex, std::move(members), ways});
    return found;
  }

  Rivals visit_sequence(const Regex& regex, Rivals rivals) {
    std::size_t inherited = rivals.size();
    for (const Regex& part : regex.children()) {
      Rivals added = visit(part, rivals);
      for (std::size_t i = rivals.size(); i-- > 0;) {
        if (rivals.size() - i <= max_rivals && can_stay_within(rivals[i].members, part)) {
          rivals[i].since.push_back(part);
        } else {
          rivals.erase(rivals.begin() + static_cast<std::ptrdiff_t>(i));
          if (i < inherited) --inherited;
        }
      }
      std::ranges::move(added, std::back_inserter(rivals));
    }
    rivals.erase(rivals.begin(), rivals.begin() + static_cast<std::ptrdiff_t>(inherited));
    return rivals;
  }
};

}  // namespace

bool has_ambiguous_turns(const Regex& regex) {
  if (regex.max() < 2) return false;
  const Regex& body = regex.body();
  if (!body.holds(Kind::repeat) && !body.holds(Kind::either)) return false;
  return !is_deterministic(regex) && Loop(body).is_ambiguous();
}

double ways_to_backtrack(const Regex& regex) { return Competition(regex).ways; }

bool backtracks_exponentially(const Regex& regex) {
  if (!regex.holds(Kind::repeat)) return false;
  const auto children = regex.children();
  return (regex.max() >= many_choices && has_ambiguous_turns(regex)) || is_ambiguous_chain(regex) ||
         std::any_of(children.begin(), children.end(), backtracks_exponentially);
}

}  // namespace inferex
