// A loop takes exponential time exactly when some text can pass through it in two ways, since that
// text can be repeated. We look for two such paths in the loop's position automaton.
#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "engine/automata/backtracking.h"
#include "engine/automata/elimination.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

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

  /// Between two turns. It reads no character.
  static constexpr Position start = 0;
  static constexpr std::size_t max_work = 2'000'000;
  static constexpr std::size_t work_per_position = 20;

  [[nodiscard]] Positions successors(Position from) const {
    Positions next;
    for (const Position to : follow_[from]) {
      if (to == start) append(next, follow_[start]);
      next.push_back(to);
    }
    return next;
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

bool is_ambiguous_loop(const Regex& regex) {
  if (regex.kind() != Kind::repeat || regex.max() < many_choices) return false;
  const Regex& body = regex.body();
  if (!body.holds(Kind::repeat) && !body.holds(Kind::either)) return false;
  return !is_deterministic(regex) && Loop(body).is_ambiguous();
}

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

}  // namespace

bool backtracks_exponentially(const Regex& regex) {
  if (!regex.holds(Kind::repeat)) return false;
  const auto children = regex.children();
  return is_ambiguous_loop(regex) || is_ambiguous_chain(regex) ||
         std::any_of(children.begin(), children.end(), backtracks_exponentially);
}

Regex with_safe_loops(const Regex& regex) {
  if (!backtracks_exponentially(regex)) return regex;
  Regex node = map_children(regex, with_safe_loops);
  if (!is_ambiguous_loop(node) || node.holds(Kind::boundary) || node.holds(Kind::capture))
    return node;
  // What is read off a deterministic automaton matches each text in one way.
  constexpr std::size_t max_size = 300;
  if (const auto body = printing::through_dfa(node.body(), max_size)) {
    Regex loop = Regex::repeat(*body, node.min(), node.max());
    if (!is_ambiguous_loop(loop)) return loop;
  }
  return printing::through_dfa(node, max_size).value_or(node);
}

}  // namespace inferex
