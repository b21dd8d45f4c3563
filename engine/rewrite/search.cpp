#include "engine/rewrite/search.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <limits>
#include <queue>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"
#include "engine/rewrite/lattice.h"
#include "engine/rewrite/paths.h"
#include "engine/rewrite/reach.h"
#include "engine/rewrite/replace.h"
#include "engine/text/cancellation.h"

namespace inferex::rewriting {
namespace {

/// Edits that are aligned, and the alignments that are kept of them all.
constexpr std::size_t most_aligned_pairs = 4;
constexpr std::size_t most_alignments = 24;
/// How broadly the lattices are walked.
struct Pass {
  /// Edges that are followed.
  std::size_t steps;
  /// States at one node of a lattice, and at one before the edit.
  std::size_t beam;
  std::size_t context_beam;
  std::size_t alignments = most_alignments;
};

/// Each runs only if those before it found nothing. The second gets through a long edit, and the
/// third is for pairs that few patterns explain.
constexpr auto passes = std::to_array<Pass>({{3'000, 14, 5}, {3'000, 2, 1, 3}, {5'000, 200, 40}});
/// Patterns that are run on the neighbours.
constexpr std::size_t most_judged = 50;
/// A pattern that costs this much more than the best is under a tenth as likely.
constexpr float cost_margin = 2.5F;
/// What each pattern that fails on the pairs adds to the others of its alignment.
constexpr float setback = 0.01F;
/// Each `.*` may multiply the time that an engine takes by the length of the line.
constexpr std::uint8_t most_dot_runs = 4;
/// Steps for each byte of a pair.
constexpr std::size_t checking_effort = 200;

std::vector<Alignment> alignments_of(std::span<const LinePair> pairs, const Neighbours& neighbours,
                                     Abilities abilities) {
  // Constant text is written wherever the pattern matches.
  const auto fits_all = [&](const Alignment& alignment) {
    return std::ranges::all_of(pairs, [&](const LinePair& pair) {
      return pair.before == pair.after ||
             std::ranges::all_of(alignment.outputs, [&](const Alignment::Output& output) {
               return pair.after.find(output.text) != std::string_view::npos;
             });
    });
  };
  std::vector<Alignment> all;
  std::size_t aligned = 0;
  for (const LinePair& pair : pairs) {
    if (pair.before == pair.after || aligned++ >= most_aligned_pairs) continue;
    for (Alignment& alignment : align(pair, abilities.case_changes)) {
      if (alignment.repeats) alignment.cost += neighbours.blend(costs::copy_twice_outside_table, 0);
      if (alignment.retypes) alignment.cost += neighbours.blend(0, costs::retyped_word_in_table);
      if (fits_all(alignment)) all.push_back(std::move(alignment));
    }
  }
  std::ranges::stable_sort(all, {}, &Alignment::cost);
  // A reading of part of an edit is cheap, but may explain nothing.
  std::size_t parts = 0;
  std::erase_if(
      all, [&](const Alignment& each) { return !each.is_whole && ++parts > most_alignments / 3; });
  if (all.size() > most_alignments) all.resize(most_alignments);
  return all;
}

class Search {
 public:
  Search(std::span<const LinePair> pairs, const Neighbours& neighbours, Abilities abilities,
         Wanted wanted)
      : margin_(wanted == Wanted::best ? 0 : cost_margin),
        vocabulary_(pairs, neighbours, abilities),
        reach_(vocabulary_),
        alignments_(alignments_of(pairs, neighbours, abilities)) {}

  std::vector<Found> run() && {
    for (const Pass& pass : passes) {
      if (!found_.empty()) break;
      pass_ = pass;
      cheapest_.clear();
      queue_ = {};
      states_.clear();
      for (std::size_t i = 0; i < std::min(routes_.size(), pass.alignments); ++i)
        restart(routes_[i]);
      walk();
    }
    std::ranges::stable_sort(found_, {}, &Found::cost);
    return std::move(found_);
  }

 private:
  void walk() {
    std::size_t opened = routes_.size();
    for (std::size_t steps = 0; steps < pass_.steps && found_.size() < most_judged; ++steps) {
      CancellationScope::poll();
      // A lattice is built only once the search has come to its alignment's cost.
      while (opened < std::min(alignments_.size(), pass_.alignments) &&
             (queue_.empty() || alignments_[opened].cost <= queue_.top().priority)) {
        restart(routes_.emplace_back(Route{{alignments_[opened++], vocabulary_}}));
      }
      if (queue_.empty() || queue_.top().priority > best_ + margin_) break;
      const Move move = queue_.top();
      queue_.pop();
      if (move.rank == 0 && !admit(*move.from)) continue;
      offer(*move.from, move.rank + 1);
      take(*move.from, edges_after(*move.from)[move.rank]);
    }
  }

  /// A lattice, and what the search has learnt of it.
  struct Route {
    Lattice lattice;
    /// A wrong alignment has patterns without end, so each failure sets it back a little.
    float setback = 0;
    std::optional<float> least_loss;
    /// How many states of each sort a node has.
    std::vector<std::array<std::uint16_t, 8>> crowds;
  };

  /// A partial pattern.
  struct State {
    Route* route = nullptr;
    const State* previous = nullptr;
    const Edge* edge = nullptr;
    /// Of the alignment and the atoms.
    float cost = 0;
    /// For the neighbours that are lost.
    float loss = 0;
    /// Neighbours that it may still match.
    std::size_t alive = 0;
    /// Those that it lost after a literal word, for want of a wider class.
    std::size_t near_misses = 0;
    bool has_word = false;
    bool has_nested = false;
    bool overwrites = false;
    /// It starts before the edit.
    bool has_context = false;
    /// It can match none of the lines that must stay.
    bool is_past_spared = false;
    /// Runs that reach the same places may still fill their groups differently.
    std::uint64_t dot_kinds = 0;
    std::uint8_t dot_runs = 0;
    Reach::Bits places;
  };

  /// The edge of that rank from a state. The next one is queued when this one is taken.
  struct Move {
    float priority = 0;
    std::size_t order = 0;
    const State* from = nullptr;
    std::size_t rank = 0;

    bool operator<(const Move& other) const {
      return priority != other.priority ? priority > other.priority : order > other.order;
    }
  };

  static std::span<const Edge> edges_after(const State& state) {
    return state.route->lattice.edges_from(state.edge == nullptr ? Lattice::start : state.edge->to);
  }

  void restart(Route& route) {
    route.setback = 0;
    route.least_loss.reset();
    route.crowds.assign(route.lattice.alignment().line.size() + 1, {});
    start(route, false);
  }

  void start(Route& route, bool with_context) {
    states_.push_back({.route = &route,
                       .cost = route.lattice.alignment().cost,
                       .has_context = with_context,
                       .places = reach_.everywhere()});
    offer(states_.back(), 0);
  }

  /// Context only loses neighbours. So it is tried once a pattern without any has crossed the edit,
  /// and is known to cost at least as much there.
  void allow_context(const State& crossed) {
    Route& route = *crossed.route;
    const Lattice& lattice = route.lattice;
    const State* opened = &crossed;
    while (opened->previous->edge != nullptr) opened = opened->previous;
    const float expected = lattice.edges_from(opened->edge->to).front().outlook -
                           lattice.edges_from(crossed.edge->to).front().outlook;
    route.least_loss = crossed.cost + crossed.loss - opened->cost - expected;
    start(route, true);
  }

  /// Context, words and nesting pay off only at the end, so such states have room of their own. So
  /// have those that have got past the lines to be spared.
  static std::uint16_t& crowd_of(const State& state, bool is_past_spared) {
    const std::size_t sort = state.has_nested && state.has_word ? 6
                             : !state.has_context               ? 0
                             : state.has_word                   ? 2
                                                                : 4;
    return state.route->crowds[state.edge->to][sort + (is_past_spared ? 1 : 0)];
  }

  [[nodiscard]] bool has_room(const State& state, bool is_past_spared) const {
    const bool is_early = state.edge->to < state.route->lattice.alignment().begin;
    return crowd_of(state, is_past_spared) < (is_early ? pass_.context_beam : pass_.beam);
  }

  /// A state takes its place in the beam only when its turn comes, so the cheapest get the places.
  bool admit(const State& state) {
    if (state.edge == nullptr) return true;
    if (!has_room(state, state.is_past_spared)) return false;
    ++crowd_of(state, state.is_past_spared);
    if (state.edge->to == state.route->lattice.alignment().end && !state.route->least_loss)
      allow_context(state);
    return true;
  }

  void offer(const State& state, std::size_t rank) {
    const std::span<const Edge> edges = edges_after(state);
    const Route& route = *state.route;
    const std::size_t begin = route.lattice.alignment().begin;
    while (state.edge == nullptr && rank < edges.size() &&
           (edges[rank].to < begin) != state.has_context) {
      ++rank;
    }
    if (rank == edges.size()) return;
    const bool is_early = state.has_context && edges[rank].to <= begin;
    const float loss = std::max(state.loss, is_early ? route.least_loss.value_or(0) : 0);
    queue_.push({state.cost + loss + edges[rank].outlook + route.setback, ++moves_, &state, rank});
  }

  /// Whether its places are those of a real match.
  static bool is_exact(const State& last) {
    for (const State* state = &last; state->edge != nullptr; state = state->previous) {
      using enum Edge::Kind;
      const Edge::Kind kind = state->edge->kind;
      if (kind == nested || kind == not_after || kind == not_before) return false;
    }
    return true;
  }

  static void fail(const State& state) { state.route->setback += setback; }

  void take(const State& from, const Edge& edge) {
    const Lattice& lattice = from.route->lattice;
    const auto link = from.edge == nullptr ? 0 : lattice.link_cost(*from.edge, edge);
    if (!link) return;
    State next{.route = from.route,
               .previous = &from,
               .edge = &edge,
               .cost = from.cost + edge.cost + *link,
               .dot_kinds = from.dot_kinds,
               .dot_runs = from.dot_runs};
    next.has_nested = from.has_nested || edge.kind == Edge::Kind::nested;
    next.has_context = from.has_context;
    next.overwrites = from.overwrites || edge.overwrites;
    if (next.overwrites != from.overwrites) {
      next.cost += vocabulary_.neighbours.blend(
          is_letter(sort_at(lattice.alignment().line, edge.from)) ? costs::overwritten_word
                                                                  : costs::overwritten_number,
          costs::overwritten_class_in_table);
    }
    const bool is_dot = edge.is_wide && vocabulary_[edge.members].ascii.all();
    if (is_dot && next.dot_runs++ > 0) next.cost += costs::anything_again;
    if (next.dot_runs > most_dot_runs) return;
    if (is_dot || edge.kind == Edge::Kind::nested)
      next.dot_kinds = next.dot_kinds * 4 + (edge.is_lazy ? 1 : is_dot ? 2 : 3);

    next.has_word = from.has_word || is_literal_word(edge);
    const bool is_inner = edge.to != Lattice::finish;
    if (is_inner && !has_room(next, true) && (from.is_past_spared || !has_room(next, false)))
      return;

    places_ = from.places;
    reach_.follow(edge, places_);
    if (edge.to == lattice.alignment().begin) reach_.start_edit(places_);
    if (!reach_.meets_edits(places_)) return;
    next.is_past_spared = !reach_.meets_spared(places_);
    if (is_inner && (!has_room(next, next.is_past_spared) || !is_new(next))) return;
    if (!is_inner && !next.is_past_spared && is_exact(next)) return fail(next);
    const Reach::Tally tally = reach_.tally(places_);
    next.alive = tally.count;
    next.near_misses = from.near_misses;
    if (from.has_word && is_about_a_value(*from.edge, edge, lattice.alignment()))
      next.near_misses += from.alive - tally.count;
    const float near_loss = costs::near_misses * std::log1p(static_cast<float>(next.near_misses));
    next.loss = near_loss + vocabulary_.neighbours.cost_of_reach(tally);
    if (next.cost + next.loss > best_ + margin_) return;
    if (!is_inner && !next.has_word && wordless_ == most_judged / 2) return;
    if (!is_inner) return finish(next, next.cost + near_loss);
    next.places = places_;
    offer(states_.emplace_back(std::move(next)), 0);
  }

  /// Whether no cheaper state has reached the same places, with the same ways to go on.
  bool is_new(const State& state) {
    const Edge& edge = *state.edge;
    std::uint64_t key = mixed_in(std::hash<const void*>()(state.route), edge.to);
    key = mixed_in(key, state.dot_kinds);
    key = mixed_in(key, static_cast<std::uint64_t>(edge.kind) * 4 + (edge.is_open ? 2 : 0) +
                            (edge.is_wide ? 1 : 0));
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (places_[i] != 0) key = mixed_in(key + i, places_[i]);
    }
    const auto [entry, is_first] = cheapest_.try_emplace(key, state.cost);
    if (!is_first && entry->second <= state.cost) return false;
    entry.value() = state.cost;
    return true;
  }

  void finish(const State& last, float cost) {
    std::vector<const Edge*> path;
    for (const State* state = &last; state->edge != nullptr; state = state->previous)
      path.push_back(state->edge);
    std::ranges::reverse(path);
    std::optional<Substitution> substitution = last.route->lattice.substitution_of(path);
    if (!substitution || !explains(*substitution, vocabulary_.pairs)) return fail(last);
    const auto [entry, is_first] = judged_.try_emplace(hash_of(*substitution), found_.size());
    if (is_first) {
      const auto verdict = vocabulary_.neighbours.judge(
          *substitution, risk_of(path, last.route->lattice.alignment(), vocabulary_));
      found_.push_back({std::move(*substitution), cost + verdict.cost, verdict.effect});
      verdict_costs_.push_back(verdict.cost);
      wordless_ += last.has_word ? 0 : 1;
    }
    Found& found = found_[entry->second];
    found.cost = std::min(found.cost, cost + verdict_costs_[entry->second]);
    best_ = std::min(best_, found.cost);
  }

  float margin_;
  Vocabulary vocabulary_;
  Reach reach_;
  std::vector<Alignment> alignments_;
  std::deque<Route> routes_;
  std::deque<State> states_;
  std::priority_queue<Move> queue_;
  std::size_t moves_ = 0;
  Pass pass_ = passes.front();
  tsl::robin_map<std::uint64_t, float> cheapest_;
  Reach::Bits places_;
  /// Indexes into the two vectors below, since several paths may spell one substitution.
  tsl::robin_map<std::uint64_t, std::size_t> judged_;
  std::vector<Found> found_;
  std::vector<float> verdict_costs_;
  /// Patterns without a word look cheaper than they turn out, and must leave room for the others.
  std::size_t wordless_ = 0;
  float best_ = std::numeric_limits<float>::infinity();
};

}  // namespace

bool explains(const Substitution& substitution, std::span<const LinePair> pairs) {
  Replacing replacing(substitution, checking_effort);
  std::string out;
  return std::ranges::all_of(pairs, [&](const LinePair& pair) {
    const bool matched = replacing.replace_all(pair.before, out);
    return !replacing.gave_up() && (matched ? std::string_view(out) : pair.before) == pair.after;
  });
}

std::vector<Found> search(std::span<const LinePair> pairs, const Neighbours& neighbours,
                          Abilities abilities, Wanted wanted) {
  return Search(pairs, neighbours, abilities, wanted).run();
}

}  // namespace inferex::rewriting
