#include "engine/rewrite/search.h"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <limits>
#include <memory_resource>
#include <queue>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/judge.h"
#include "engine/rewrite/lattice.h"
#include "engine/rewrite/reach.h"
#include "engine/rewrite/replace.h"
#include "engine/text/cancellation.h"

namespace inferex::rewriting {
namespace {

/// How broadly the lattices are walked.
struct Pass {
  /// In units of about a tenth of a microsecond.
  std::size_t work;
  /// States of each sort at one node of a lattice, and at one before the edit.
  std::size_t beam;
  std::size_t context_beam;
  std::size_t plans = std::numeric_limits<std::size_t>::max();
};

/// Each runs only if those before it found nothing. The second gets through a long edit, and the
/// third is for pairs that few patterns explain.
constexpr auto passes =
    std::to_array<Pass>({{40'000, 14, 9}, {12'000, 1, 1, 4}, {14'000, 100, 30}});
constexpr std::size_t work_for_edge = 2;
constexpr std::size_t work_for_step = 2;
constexpr std::size_t work_for_neighbours = 4;
constexpr std::size_t work_for_check = 20;
constexpr std::size_t work_for_judged_line = 7;
/// Further pairs are checked only once a pattern is finished.
constexpr std::size_t most_followed_pairs = 6;
/// A wrong plan has patterns without end. Until one has passed, each state sets the plan back a
/// little, and each pattern that fails on the pairs more.
constexpr float setback_for_state = 0.008F;
constexpr float setback_for_failure = 0.08F;
/// Outside tables, a pattern that keeps many neighbours mostly pays for them when it is finished.
/// So the loss of neighbours counts for less in the order of the search.
constexpr float loss_share_in_code = 0.3F;
/// Each `.*` may multiply the time that an engine takes by the length of the line.
constexpr std::uint8_t most_dot_runs = 4;
/// Steps for each byte of a pair.
constexpr std::size_t checking_effort = 200;

/// Several paths may spell one substitution.
std::uint64_t hash_of(const Substitution& substitution) {
  const std::hash<std::string> of_text;
  std::uint64_t hash = 0;
  for (const Substitution::Atom& atom : substitution.pattern) {
    hash = mixed_in(hash, static_cast<std::uint64_t>(atom.kind) + of_text(atom.text));
    hash = mixed_in(hash, std::hash<std::bitset<128>>()(atom.members.ascii));
    hash = mixed_in(hash, atom.count * 4 + (atom.is_open ? 2 : 0) + (atom.is_lazy ? 1 : 0));
  }
  for (const Substitution::Part& part : substitution.replacement) {
    hash = mixed_in(mixed_in(hash, part.group + of_text(part.text)),
                    static_cast<std::uint64_t>(part.letter_case));
  }
  return hash;
}

/// Whether a line that fails at `edge` differs in a value, rather than in the names around it.
bool is_about_a_value(const Edge& last, const Edge& edge) {
  return last.members != 0 || edge.members != 0 ||
         (edge.variant == kept_role && edge.to != Lattice::finish);
}

/// The pairs that a search follows, by their kind.
struct Followed {
  Followed(std::span<const LinePair> shown, std::span<const LinePair> secret) {
    for (const LinePair& pair : shown) add(pair);
    shown_edits = edits.size();
    for (const LinePair& pair : secret) add(pair);
  }

  void add(const LinePair& pair) {
    if (pair.is_edit() && edits.size() < most_followed_pairs) edits.push_back(pair);
    if (!pair.is_edit() && spared.size() < most_followed_pairs) spared.push_back(pair.before);
  }

  std::vector<LinePair> edits;
  std::size_t shown_edits = 0;
  std::vector<std::string_view> spared;
};

class Search {
 public:
  Search(const Neighbours& neighbours, const SearchOptions& options)
      : options_(options),
        followed_(neighbours.pairs(), options.secret_pairs),
        vocabulary_(neighbours, std::span(followed_.edits).first(followed_.shown_edits),
                    options.abilities, *options.weights),
        reach_(vocabulary_, followed_.edits, followed_.spared),
        judge_(neighbours),
        plans_(plans_for(followed_.edits, followed_.shown_edits, vocabulary_.prices,
                         options.abilities.case_changes)),
        places_(reach_.start()),
        loss_share_(std::lerp(loss_share_in_code, 1.0F,
                              neighbours.circumstances().degrees[Circumstances::table])) {}

  std::vector<Found> run() && {
    for (const Pass& pass : passes) {
      if (!found_.empty()) break;
      pass_ = pass;
      pass_.work = static_cast<std::size_t>(options_.effort * static_cast<float>(pass.work));
      work_ = 0;
      cheapest_.clear();
      queue_ = {};
      for (std::size_t i = 0; i < std::min(routes_.size(), pass.plans); ++i) restart(routes_[i]);
      walk();
    }
    std::ranges::stable_sort(found_, {}, &Found::cost);
    return std::move(found_);
  }

 private:
  /// A plan's lattice, and what the search has learnt of it.
  struct Route {
    const Plan& plan;
    Lattice lattice;
    std::vector<Reach::Checkpoint> checkpoints;
    float setback = 0;
    bool has_found = false;
    std::optional<float> least_loss;
    /// How many states of each sort a node has.
    std::vector<std::array<std::uint16_t, 12>> crowds;

    void set_back(float by) { setback += has_found ? 0 : by; }
  };

  /// A partial pattern.
  struct State {
    Route* route = nullptr;
    const State* previous = nullptr;
    const Edge* edge = nullptr;
    /// Of the plan and the atoms.
    float cost = 0;
    /// For the neighbours that are lost.
    float loss = 0;
    /// Neighbours that it may still match.
    Neighbours::Set alive;
    /// Those that it lost after a literal word, for want of a wider class.
    std::size_t near_misses = 0;
    bool has_word = false;
    bool has_nested = false;
    /// It starts before the edit.
    bool has_context = false;
    bool is_anchored = false;
    /// An engine would take another way. It goes on only to learn the route's least loss.
    bool is_overtaken = false;
    /// 1 if it can match nothing else in the pairs, and 2 if no line that was passed over either.
    std::uint8_t safety = 0;
    /// A hash of its runs that may reach the same places as others, but fill their groups
    /// differently.
    std::uint64_t ambiguous_runs = 0;
    std::uint8_t dot_runs = 0;
    std::uint8_t context_runs = 0;
    const std::uint64_t* places = nullptr;
  };

  /// The edge of that rank from a state. The next one is queued when this one is taken.
  struct Move {
    float priority = 0;
    std::uint32_t order = 0;
    const State* from = nullptr;
    std::size_t rank = 0;

    bool operator<(const Move& other) const {
      return priority != other.priority ? priority > other.priority : order > other.order;
    }
  };

  void walk() {
    while (work_ < pass_.work) {
      CancellationScope::poll();
      open_routes();
      if (queue_.empty() || queue_.top().priority > best_ + options_.margin) break;
      const Move move = queue_.top();
      queue_.pop();
      work_ += work_for_step;
      if (move.rank == 0 && !admit(*move.from)) continue;
      offer(*move.from, move.rank + 1);
      take(*move.from, *edges_after(*move.from)[move.rank]);
    }
  }

  /// A lattice is built only once the search has come near to what it may cost.
  void open_routes() {
    while (routes_.size() < std::min(plans_.size(), pass_.plans)) {
      const Plan& plan = plans_[routes_.size()];
      const float soonest = plan.cost + least_outlook_;
      if (!queue_.empty() && soonest > std::min(queue_.top().priority, best_ + options_.margin))
        return;
      Route& route =
          routes_.emplace_back(Route{plan, {plan, vocabulary_}, reach_.checkpoints_of(plan)});
      work_ += work_for_edge * route.lattice.size();
      if (const auto openings = route.lattice.edges_from(Lattice::start); !openings.empty()) {
        // Plans are much alike, but one may have fewer atoms.
        const float half = openings.front()->outlook / 2;
        least_outlook_ = routes_.size() == 1 ? half : std::min(least_outlook_, half);
      }
      restart(route);
    }
  }

  static std::span<const Edge* const> edges_after(const State& state) {
    return state.route->lattice.edges_from(state.edge == nullptr ? Lattice::start : state.edge->to);
  }

  void restart(Route& route) {
    route.setback = 0;
    route.least_loss.reset();
    route.crowds.assign(route.plan.alignment.line.size() + 1, {});
    start(route, false);
  }

  void start(Route& route, bool with_context) {
    states_.push_back({.route = &route,
                       .cost = route.plan.cost,
                       .has_context = with_context,
                       .places = reach_.start().data()});
    offer(states_.back(), 0);
  }

  /// Context only loses neighbours. So it is tried once a pattern without any has crossed the edit,
  /// and is known to cost at least as much there.
  void allow_context(const State& crossed) {
    Route& route = *crossed.route;
    const Lattice& lattice = route.lattice;
    const State* opened = &crossed;
    while (opened->previous->edge != nullptr) opened = opened->previous;
    const float expected = lattice.edges_from(opened->edge->to).front()->outlook -
                           lattice.edges_from(crossed.edge->to).front()->outlook;
    route.least_loss = crossed.cost + crossed.loss - opened->cost - expected;
    start(route, true);
  }

  /// Context, words and nesting pay off only at the end, so such states have room of their own. So
  /// have those that are safer.
  static std::uint16_t& crowd_of(const State& state, std::uint8_t safety) {
    const std::size_t sort = state.has_nested && state.has_word ? 3
                             : !state.has_context               ? 0
                             : state.has_word                   ? 1
                                                                : 2;
    return state.route->crowds[state.edge->to][sort * 3 + safety];
  }

  [[nodiscard]] bool has_room(const State& state, std::uint8_t safety) const {
    const bool is_early = state.edge->to < state.route->plan.alignment.begin;
    return crowd_of(state, safety) < (is_early ? pass_.context_beam : pass_.beam);
  }

  /// A state takes its place in the beam only when its turn comes, so the cheapest get the places.
  bool admit(const State& state) {
    if (state.edge == nullptr) return true;
    if (!has_room(state, state.safety)) return false;
    ++crowd_of(state, state.safety);
    state.route->set_back(setback_for_state);
    if (state.edge->to == state.route->plan.alignment.end && !state.route->least_loss)
      allow_context(state);
    return !state.is_overtaken || !state.route->least_loss;
  }

  void offer(const State& state, std::size_t rank) {
    const std::span<const Edge* const> edges = edges_after(state);
    const Route& route = *state.route;
    const std::size_t begin = route.plan.alignment.begin;
    while (state.edge == nullptr && rank < edges.size() &&
           (edges[rank]->to < begin) != state.has_context) {
      ++rank;
    }
    if (rank == edges.size()) return;
    const bool is_early = state.has_context && edges[rank]->to <= begin;
    const float loss = std::max(state.loss, is_early ? route.least_loss.value_or(0) : 0);
    const float cost = state.cost + edges[rank]->outlook;
    if (cost + loss <= best_ + options_.margin)
      queue_.push({cost + loss_share_ * loss + route.setback, ++moves_, &state, rank});
  }

  static bool has_edge(const State& last, const auto& test) {
    for (const State* state = &last; state->edge != nullptr; state = state->previous) {
      if (test(*state->edge)) return true;
    }
    return false;
  }

  /// The state after the edge, but for where it has got to. Nothing if the edge may not follow.
  std::optional<State> extended(const State& from, const Edge& edge) const {
    Account account(vocabulary_.prices);
    if (from.edge != nullptr && !from.route->lattice.link(*from.edge, edge, account))
      return std::nullopt;
    const auto is_source = [&](const Edge& other) {
      return other.kind == Edge::Kind::run && other.from == edge.count &&
             other.to == edge.count + edge.text.size();
    };
    if (edge.kind == Edge::Kind::again && !has_edge(from, is_source)) return std::nullopt;
    State next = from;
    next.previous = &from;
    next.edge = &edge;
    next.has_word |= edge.is_word;
    next.has_nested |= edge.kind == Edge::Kind::nested || edge.kind == Edge::Kind::again;
    next.is_anchored |= edge.kind == Edge::Kind::line_start;
    const bool is_dot = edge.members == Vocabulary::any_class;
    if (is_dot && next.dot_runs++ > 0) account.pay("anything_again"_f);
    if (edge.variant == context_role && edge.members != 0 && next.context_runs++ > 0)
      account.pay("further_class_as_context"_f);
    if (next.dot_runs > most_dot_runs) return std::nullopt;
    if (is_dot || edge.kind == Edge::Kind::nested || edge.kind == Edge::Kind::again)
      next.ambiguous_runs = next.ambiguous_runs * 4 + (edge.is_lazy ? 1 : is_dot ? 2 : 3);
    if (from.edge != nullptr && from.edge->is_open && edge.is_open &&
        from.edge->variant != edge.variant)
      next.ambiguous_runs = mixed_in(next.ambiguous_runs, from.edge->members << 16U | edge.members);
    next.cost += edge.cost + account.total();
    return next;
  }

  void take(const State& from, const Edge& edge) {
    std::optional<State> extension = extended(from, edge);
    if (!extension) return;
    State& next = *extension;
    Route& route = *from.route;
    const bool is_inner = edge.to != Lattice::finish;
    const std::size_t pair_words = reach_.pair_words();
    std::copy_n(from.places, pair_words, places_.begin());
    const auto outcome = reach_.follow_in_pairs(route.plan, route.checkpoints, edge, places_);
    next.is_overtaken |= outcome == Reach::Outcome::is_overtaken;
    if (outcome == Reach::Outcome::loses_an_edit || (next.is_overtaken && route.least_loss)) return;
    const bool meets_spared = reach_.meets_spared(places_);
    if (!is_inner && meets_spared && !next.has_nested) return;
    const bool is_safe = !meets_spared && !reach_.has_other_matches(places_, next.is_anchored);
    if (is_inner && !(is_safe ? has_room(next, 1) || has_room(next, 2) : has_room(next, 0))) return;

    work_ += work_for_neighbours;
    std::copy(from.places + pair_words, from.places + places_.size(), places_.data() + pair_words);
    next.alive = reach_.follow_in_neighbours(edge, places_);
    next.safety = !is_safe ? 0 : (next.alive & judge_.passed_unchanged()).any() ? 1 : 2;
    if (next.alive != from.alive || from.edge == nullptr) {
      if (from.has_word && is_about_a_value(*from.edge, edge))
        next.near_misses += (from.alive & ~next.alive).count();
      Account loss(vocabulary_.prices);
      charge_for_near_misses(next, loss);
      judge_.charge_for_misses(next.alive, loss);
      next.loss = loss.total();
    }
    if (next.cost + next.loss > best_ + options_.margin) return;
    if ((is_inner && !has_room(next, next.safety)) || !is_new(next)) return;
    if (!is_inner) return finish(next);
    auto* const kept =
        std::pmr::polymorphic_allocator<std::uint64_t>(&arena_).allocate(places_.size());
    next.places = std::ranges::copy(places_, kept).out - places_.size();
    offer(states_.emplace_back(next), 0);
  }

  void charge_for_near_misses(const State& state, Account& account) const {
    account.pay_for_lines("missed_after_word"_f, state.near_misses,
                          vocabulary_.neighbours.lines().size());
  }

  [[nodiscard]] std::uint64_t key_of(const State& state) const {
    const Edge& edge = *state.edge;
    std::uint64_t key = mixed_in(std::hash<const void*>()(state.route), edge.to);
    key = mixed_in(key, state.ambiguous_runs * 2 + (state.has_word ? 1 : 0));
    // A finish may cut the last run short.
    const Edge& last = edge.to == Lattice::finish ? *state.previous->edge : edge;
    const bool is_bound =
        edge.to == Lattice::finish && last.is_open && edge.kind != Edge::Kind::text;
    key = mixed_in(key, static_cast<std::uint64_t>(last.kind) * 16 + (last.is_open ? 8 : 0) +
                            (last.is_wide ? 4 : 0) + (is_bound ? 2 : 0) +
                            (state.is_overtaken ? 1 : 0));
    // A sum, so that no step waits for the last.
    for (std::size_t i = 0; i < places_.size(); ++i)
      key += mixed_in(i << 40U, places_[i]) * (2 * i + 1);
    return key;
  }

  /// Whether no cheaper state has reached the same places, with the same ways to go on.
  bool is_new(const State& state) {
    const auto [entry, is_first] = cheapest_.try_emplace(key_of(state), state.cost);
    if (!is_first && entry->second <= state.cost) return false;
    entry.value() = state.cost;
    return true;
  }

  void finish(const State& last) {
    // Patterns without a word look cheaper than they turn out, and must leave room for the others.
    if (!last.has_word && wordless_work_ > pass_.work / 3) return;
    std::vector<const Edge*> path;
    for (const State* state = &last; state->edge != nullptr; state = state->previous)
      path.push_back(state->edge);
    std::ranges::reverse(path);
    work_ += work_for_check;
    const Lattice& lattice = last.route->lattice;
    std::optional<Substitution> substitution = lattice.substitution_of(path);
    if (!substitution || !explains(*substitution, vocabulary_.neighbours.pairs()) ||
        !explains(*substitution, options_.secret_pairs)) {
      last.route->set_back(setback_for_failure);
      return;
    }
    last.route->has_found = true;
    last.route->setback = 0;
    // The first path to spell it is the cheapest, or nearly.
    if (!judged_.insert(hash_of(*substitution)).second) return;
    const std::size_t work = work_for_judged_line * last.alive.count();
    work_ += work;
    wordless_work_ += last.has_word ? 0 : work;
    Found found{std::move(*substitution)};
    if (options_.itemises) found.amounts = amounts_for(last, path);
    Account account(vocabulary_.prices, found.amounts.get());
    lattice.charge_for_whole(path, account);
    charge_for_near_misses(last, account);
    found.effect = judge_.charge(found.substitution, last.alive, last.has_word, account);
    found.cost = last.cost + account.total();
    best_ = std::min(best_, found.cost);
    found_.push_back(std::move(found));
  }

  /// What the state's cost was paid for.
  [[nodiscard]] std::unique_ptr<ByFeature> amounts_for(const State& last,
                                                       Lattice::Path path) const {
    auto amounts = std::make_unique<ByFeature>();
    Account account(vocabulary_.prices, amounts.get());
    last.route->plan.charge(account);
    account.pay("anything_again"_f, static_cast<float>(std::max(last.dot_runs - 1, 0)));
    account.pay("further_class_as_context"_f,
                static_cast<float>(std::max(last.context_runs - 1, 0)));
    for (std::size_t i = 0; i < path.size(); ++i) {
      path[i]->bill.charge(account, path[i]->variant);
      if (i > 0) std::ignore = last.route->lattice.link(*path[i - 1], *path[i], account);
    }
    return amounts;
  }

  const SearchOptions& options_;
  Followed followed_;
  Vocabulary vocabulary_;
  Reach reach_;
  Judge judge_;
  std::vector<Plan> plans_;
  Reach::Bits places_;
  float loss_share_;
  std::deque<Route> routes_;
  float least_outlook_ = 0;
  std::deque<State> states_;
  /// Holds the states' places.
  std::pmr::monotonic_buffer_resource arena_;
  std::priority_queue<Move> queue_;
  std::uint32_t moves_ = 0;
  Pass pass_ = passes.front();
  std::size_t work_ = 0;
  std::size_t wordless_work_ = 0;
  tsl::robin_map<std::uint64_t, float> cheapest_;
  tsl::robin_set<std::uint64_t> judged_;
  std::vector<Found> found_;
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

std::vector<Found> search(const Neighbours& neighbours, const SearchOptions& options) {
  return Search(neighbours, options).run();
}

}  // namespace inferex::rewriting
