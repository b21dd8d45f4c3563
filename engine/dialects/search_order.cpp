#include "engine/dialects/search_order.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

#include "engine/automata/compare.h"
#include "engine/regex/properties.h"
#include "engine/text/cancellation.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;

/// Whether `a` matches a proper prefix of something that `b` matches.
bool cuts_short(const Regex& a, const Regex& b) {
  CancellationScope::poll();
  if (a.kind() == Kind::literal && b.kind() == Kind::literal) return b.text().starts_with(a.text());
  if (!may_be_empty(a) && !first_characters(a).intersects(first_characters(b))) return false;
  // This is asked of every pair of alternatives, and a wrong order costs only an anchor.
  constexpr std::size_t max_states = 2000;
  const Regex more = Regex::repeat(Regex::set(chars::dot()), 1, Regex::unbounded);
  return !surely_same_language(Regex::both({Regex::concat({a, more}), b}), Regex::nothing(),
                               max_states);
}

bool belongs_after(const Regex& a, const Regex& b) {
  return cuts_short(a, b) && (length_bounds(a).min < length_bounds(b).min || !cuts_short(b, a));
}

/// Engines differ on what follows a turn that takes no text.
bool repeats_empty_text(const Regex& regex) {
  if (regex.kind() == Kind::repeat && may_be_empty(regex.body())) return true;
  return std::any_of(regex.children().begin(), regex.children().end(), repeats_empty_text);
}

/// An automaton whose threads keep the order in which a backtracking engine would try them.
class GreedySearch {
 public:
  explicit GreedySearch(const Regex& regex)
      : start_(compile(regex, accept)), seen_(steps_.size()) {}

  [[nodiscard]] bool too_large() const { return steps_.size() > max_steps; }

  /// If any thread reaches the end, it outranks every earlier match, which cut off those below it.
  bool takes_whole(std::u32string_view line) {
    std::vector<Index> arrived{start_};
    for (std::size_t at = 0;; ++at) {
      CancellationScope::poll();
      const auto is_word = [line](std::size_t i) {
        return i < line.size() && chars::word().contains(line[i]);
      };
      const bool accepted = gather_threads(arrived, is_word(at - 1) != is_word(at));
      if (at == line.size()) return accepted;
      for (const Index thread : std::views::reverse(threads_)) {
        if (steps_[thread].members.contains(line[at])) arrived.push_back(steps_[thread].next);
      }
    }
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index accept = 0;
  /// Twice the longest line.
  static constexpr std::size_t max_steps = 200'000;

  struct Step {
    enum { read, fork, boundary } action = read;
    Index next = accept;
    Index otherwise = accept;
    CharSet members;
  };

  /// Empties the stack, whose top is tried first, and stops at the first thread that accepts.
  bool gather_threads(std::vector<Index>& stack, bool at_boundary) {
    threads_.clear();
    ++round_;
    while (!stack.empty()) {
      const Index index = stack.back();
      stack.pop_back();
      if (index == accept) {
        stack.clear();
        return true;
      }
      if (std::exchange(seen_[index], round_) == round_) continue;
      const Step& step = steps_[index];
      if (step.action == Step::read) threads_.push_back(index);
      if (step.action == Step::fork) stack.insert(stack.end(), {step.otherwise, step.next});
      if (step.action == Step::boundary && at_boundary) stack.push_back(step.next);
    }
    return false;
  }

  Index add(Step step) {
    steps_.push_back(std::move(step));
    return steps_.size() - 1;
  }

  Index compile_repeat(const Regex& regex, Index next) {
    Index entry = next;
    if (regex.max() == Regex::unbounded) {
      entry = add({Step::fork, accept, next});
      const Index body = compile(regex.body(), entry);
      steps_[entry].next = body;
    } else {
      for (auto i = regex.min(); i < regex.max() && !too_large(); ++i) {
        entry = add({Step::fork, compile(regex.body(), entry), next});
      }
    }
    for (std::uint32_t i = 0; i < regex.min() && !too_large(); ++i)
      entry = compile(regex.body(), entry);
    return entry;
  }

  Index compile(const Regex& regex, Index next) {
    const auto children = regex.children();
    const auto text = regex.text();
    switch (regex.kind()) {
      case Kind::set:
        return add({Step::read, next, accept, regex.members()});
      case Kind::boundary:
        return add({Step::boundary, next});
      case Kind::repeat:
        return compile_repeat(regex, next);
      case Kind::either: {
        Index entry = compile(children.back(), next);
        for (auto child = children.rbegin() + 1; child != children.rend(); ++child) {
          entry = add({Step::fork, compile(*child, next), entry});
        }
        return entry;
      }
      default:
        for (const char32_t c : std::views::reverse(text))
          next = add({Step::read, next, accept, CharSet::of(c)});
        for (const Regex& child : std::views::reverse(children)) next = compile(child, next);
        return next;
    }
  }

  std::vector<Step> steps_{1};
  Index start_;
  std::vector<std::size_t> seen_;
  std::size_t round_ = 0;
  std::vector<Index> threads_;
};

}  // namespace

Regex longest_first(const Regex& regex) {
  if (!regex.holds(Kind::either)) return regex;
  Regex node = map_children(regex, longest_first);
  if (node.kind() != Kind::either) return node;
  std::vector<Regex> ordered;
  for (const Regex& alternative : node.children()) {
    const auto place = std::find_if(ordered.begin(), ordered.end(), [&](const Regex& earlier) {
      return belongs_after(earlier, alternative);
    });
    ordered.insert(place, alternative);
  }
  return Regex::either(std::move(ordered));
}

bool search_takes_whole(const Regex& regex, std::span<const std::string_view> lines) {
  if (lines.empty() || is_deterministic(regex)) return true;
  if (repeats_empty_text(regex)) return false;
  GreedySearch search(regex);
  return !search.too_large() && std::all_of(lines.begin(), lines.end(), [&](std::string_view line) {
    return search.takes_whole(decode_utf8(line));
  });
}

}  // namespace inferex::printing
