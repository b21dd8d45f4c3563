#include "engine/automata/elimination.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "engine/automata/dfa.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;

/// Of `(?:)`.
constexpr std::size_t group_size = 4;

/// `a` or `b`, with the factors that they share at either end written once.
Regex unite(const Regex& a, const Regex& b) {
  const auto left = factors_of(a);
  const auto right = factors_of(b);
  const std::size_t head =
      std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
  const auto left_rest = left.subspan(head);
  const auto right_rest = right.subspan(head);
  const std::size_t tail =
      std::mismatch(left_rest.rbegin(), left_rest.rend(), right_rest.rbegin(), right_rest.rend())
          .first -
      left_rest.rbegin();
  const Regex middle = Regex::either({concat_of(left_rest.first(left_rest.size() - tail)),
                                      concat_of(right_rest.first(right_rest.size() - tail))});
  return Regex::concat({concat_of(left.first(head)), middle, concat_of(left.last(tail))});
}

/// An automaton whose edges are regexes.
class Graph {
 public:
  explicit Graph(const automata::Dfa& dfa)
      : source_(dfa.size()),
        sink_(dfa.size() + 1),
        outgoing_(dfa.size() + 2),
        incoming_(dfa.size() + 2) {
    add_edge(source_, 0, {});
    for (std::size_t state = 0; state < dfa.size(); ++state) {
      if (dfa[state].accepts) add_edge(state, sink_, {});
      for (const auto& edge : dfa[state].edges)
        add_edge(state, edge.target, Regex::set(edge.members));
    }
  }

  std::optional<Regex> reduce(std::size_t max_size) {
    std::vector<std::size_t> left;
    for (std::size_t state = source_; state-- > 0;) left.push_back(state);
    while (!left.empty()) {
      const auto cheapest = std::min_element(
          left.begin(), left.end(), [this](auto a, auto b) { return growth(a) < growth(b); });
      eliminate(*cheapest);
      left.erase(cheapest);
      if (largest_ > max_size) return std::nullopt;
    }
    return outgoing_[source_].at(sink_).regex;
  }

 private:
  struct Label {
    Regex regex;
    std::size_t size;
  };

  void add_edge(std::size_t from, std::size_t to, Regex regex) {
    const auto old = outgoing_[from].find(to);
    regex = normal_form(old == outgoing_[from].end() ? regex : unite(old->second.regex, regex));
    const std::size_t size = printed_size(regex);
    largest_ = std::max(largest_, size);
    outgoing_[from].insert_or_assign(to, Label{std::move(regex), size});
    if (from != to) incoming_[to].insert(from);
  }

  /// How much text eliminating the state would copy.
  [[nodiscard]] std::size_t growth(std::size_t state) const {
    const std::size_t ins = incoming_[state].size();
    const std::size_t outs = outgoing_[state].size() - outgoing_[state].count(state);
    std::size_t total = 0;
    for (const std::size_t from : incoming_[state])
      total += outgoing_[from].at(state).size * (outs - 1);
    for (const auto& [to, label] : outgoing_[state])
      total += label.size * ((to == state ? ins * outs : ins) - 1);
    return total;
  }

  void eliminate(std::size_t state) {
    auto exits = std::move(outgoing_[state]);
    const auto loop = exits.extract(state);
    const Regex stay = loop ? Regex::repeat(loop.mapped().regex, 0, Regex::unbounded) : Regex();
    for (const auto& exit : exits) incoming_[exit.first].erase(state);
    for (const std::size_t from : incoming_[state]) {
      const Regex entry = outgoing_[from].extract(state).mapped().regex;
      for (const auto& [to, exit] : exits)
        add_edge(from, to, Regex::concat({entry, stay, exit.regex}));
    }
  }

  std::size_t source_;
  std::size_t sink_;
  std::vector<std::map<std::size_t, Label>> outgoing_;
  /// Loops are left out.
  std::vector<std::set<std::size_t>> incoming_;
  std::size_t largest_ = 0;
};

std::size_t class_size(const CharSet& members) {
  if (members.includes(chars::dot())) return 1;
  // A class with more ranges is a Unicode category, which has a name.
  constexpr std::size_t most_ranges = 12;
  return 2 + 2 * std::min(members.ranges().size(), most_ranges);
}

}  // namespace

std::size_t printed_size(const Regex& regex) {
  const auto children = regex.children();
  std::size_t size = regex.text().size();
  for (const Regex& child : children) size += printed_size(child);
  switch (regex.kind()) {
    case Kind::set:
      return class_size(regex.members());
    case Kind::boundary:
      return 2;
    case Kind::either:
      return size + children.size() + group_size;
    case Kind::both:
      return size + (children.size() - 1) * group_size;
    case Kind::negation:
      return size + group_size;
    case Kind::repeat:
      return size + 1 + (regex.body().kind() == Kind::concat ? group_size : 0);
    default:
      return size;
  }
}

std::optional<Regex> through_dfa(const Regex& regex, std::size_t max_size) {
  // A state costs a character or more to print, but minimising may yet merge several into one.
  constexpr std::size_t states_per_character = 4;
  constexpr std::size_t max_states = 1000;
  const auto dfa =
      automata::minimal_dfa(regex, std::min(states_per_character * max_size, max_states));
  if (!dfa) return std::nullopt;
  return dfa->empty() ? Regex::nothing() : Graph(*dfa).reduce(max_size);
}

}  // namespace inferex::printing
