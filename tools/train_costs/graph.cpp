#include "tools/train_costs/graph.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "engine/model/ranking.h"
#include "engine/text/hash.h"
#include "tools/train_costs/lanes.h"
#include "tools/train_costs/replies.h"

namespace inferex::train_costs {
namespace {

using namespace model;

/// How far above the best path an edge may lie, to be a rival and to be part of a good answer.
constexpr double rival_margin = 9;
constexpr double good_margin = 13;
constexpr std::size_t states_per_node = 5;
constexpr std::size_t steered_readings = 60;
constexpr float per_probe = 0.12F;
/// So that a known format is preferred to its pieces, and gets its name.
constexpr float per_field = 0.1F;

/// Copies a workspace's factors into an exercise, as they are asked for.
class Recorder {
 public:
  Recorder(const Workspace& workspace, const Lesson& lesson, float weight)
      : exercise{&lesson, weight}, workspace_(workspace) {}

  std::uint32_t factor(FactorId id) {
    if (const auto known = factors_.find(id); known != factors_.end()) return known->second;
    const Factor& source = workspace_.factor(id);
    const Known* known = std::get_if<Known>(&source.shape);
    Exercise::Factor copy{.format =
                              known == nullptr ? nothing : std::uint32_t(known->format->index())};
    for_each_inner(source.shape, [&](FactorId inner) { copy.inner.push_back(factor(inner)); });
    Terms labels;
    add_labels(source.shape, *source.column, workspace_.samples, labels);
    const std::uint32_t index = column(*source.column);
    copy.first_share = exercise.shares.size();
    for (const auto& [label, amount] : labels.all()) {
      std::uint32_t& score = scores_[index][label];
      if (score == nothing) {
        score = exercise.scores.size();
        exercise.scores.push_back({index, label});
      }
      exercise.shares.push_back({score, amount});
    }
    copy.end_share = exercise.shares.size();
    exercise.factors.push_back(std::move(copy));
    return factors_[id] = exercise.factors.size() - 1;
  }

  Exercise exercise;

 private:
  std::uint32_t column(const Column& column) {
    const auto [entry, added] = columns_.try_emplace(&column, exercise.columns.size());
    if (!added) return entry->second;
    scores_.emplace_back().fill(nothing);
    Terms traits;
    add_traits(workspace_.samples, traits);
    add_traits(column, workspace_.samples, traits);
    exercise.columns.emplace_back(traits.all().begin(), traits.all().end());
    return entry->second;
  }

  const Workspace& workspace_;
  tsl::robin_map<FactorId, std::uint32_t> factors_;
  std::map<const Column*, std::uint32_t> columns_;
  /// By column and label.
  std::vector<std::array<std::uint32_t, feature_count>> scores_;
};

/// Follows the lesson's tests along paths. A state is every place in them that a path can reach.
class Tests {
 public:
  struct State {
    Lanes::Places places;
    /// The lines of `accept` that can no longer match, and those of `reject` that still can.
    std::size_t lost;
    std::size_t leaking;
  };

  Tests(const Lines& accept, const Lines& reject) : accept_count_(accept.size()) {
    for (const std::u32string& line : accept) lanes_.add(line, true);
    for (const std::u32string& line : reject) lanes_.add(line, false);
    state_of(lanes_.starts());
  }

  const State& operator[](std::uint32_t state) const { return states_[state]; }

  std::uint32_t after(std::uint32_t state, const Regex& regex) {
    return state_of(lanes_.after(regex, states_[state].places));
  }

  [[nodiscard]] float fault_at_the_end(std::uint32_t state, const Lesson& lesson) const {
    const Lanes::Places& places = states_[state].places;
    return lesson.fault(accept_count_ - lanes_.count_ended(places, true),
                        lanes_.count_ended(places, false));
  }

 private:
  std::uint32_t state_of(Lanes::Places places) {
    const std::string_view bytes(reinterpret_cast<const char*>(places.data()),
                                 places.size() * sizeof(places[0]));
    const auto [entry, added] = ids_.try_emplace(stable_hash(bytes), states_.size());
    if (!added) return entry->second;
    const Lanes::Places ended = lanes_.at_ends(places);
    states_.push_back({std::move(places), accept_count_ - lanes_.count_ended(ended, true),
                       lanes_.count_ended(ended, false)});
    return entry->second;
  }

  std::size_t accept_count_;
  Lanes lanes_;
  std::vector<State> states_;
  tsl::robin_map<std::uint64_t, std::uint32_t> ids_;
};

/// The probes that fall between two nodes, cut to that text.
class Probes {
 public:
  Probes(std::span<const Probe> probes, const Lesson& lesson, Positions from, Positions to) {
    for (const auto& [sample, at, replacement, is_wanted, is_of_a_mark] : probes) {
      if (at < from[sample] || at >= to[sample]) continue;
      std::u32string value =
          lesson.problem.examples[sample].substr(from[sample], to[sample] - from[sample]);
      value.replace(at - from[sample], 1, replacement);
      for (int times = is_of_a_mark ? 2 : 1; times > 0; --times) {
        lanes_.add(value, is_wanted);
        wanted_ += is_wanted ? 1 : 0;
      }
    }
  }

  float fault_of(const Regex& regex) {
    const Lanes::Places ends = lanes_.after(regex, lanes_.starts());
    return per_probe * static_cast<float>(wanted_ - lanes_.count_ended(ends, true) +
                                          lanes_.count_ended(ends, false));
  }

 private:
  Lanes lanes_;
  std::size_t wanted_ = 0;
};

/// Turns the lattice of the samples alone into an exercise. Its good graph is the lattice paired
/// with the states of the tests, so that each path ends with the fault that it has earned.
class LatticeReader {
 public:
  LatticeReader(Workspace& workspace, const Lattice& lattice, const Lesson& lesson,
                const Lines& reject, float weight)
      : workspace_(workspace),
        lattice_(lattice),
        lesson_(lesson),
        probes_(lesson.probes()),
        tests_(lesson.accept, reject),
        recorder_(workspace, lesson, weight),
        order_(lattice.node_count()),
        so_far_(lattice.node_count(), unreached),
        to_go_(so_far_),
        arrivals_(lattice.node_count()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](NodeId node) { return lattice.consumed(node); });
    so_far_[Lattice::start] = to_go_[lattice.goal()] = 0;
    for (const NodeId node : order_) {
      for (const auto& edge : lattice.edges(node))
        so_far_[edge.to] = std::min(so_far_[edge.to], so_far_[node] + edge.cost);
    }
    for (const NodeId node : std::views::reverse(order_)) {
      for (const auto& edge : lattice.edges(node))
        to_go_[node] = std::min(to_go_[node], edge.cost + to_go_[edge.to]);
    }
  }

  Exercise read() && {
    arrivals_[Lattice::start][0] = {0, 0};
    for (const NodeId node : order_) follow(node);
    for (const auto& [state, arrival] : arrivals_[lattice_.goal()]) {
      paired_.edges.push_back({arrival.node, 1, nothing, tests_.fault_at_the_end(state, lesson_)});
    }
    std::vector<bool> leads_to_the_end(paired_.node_count);
    leads_to_the_end[1] = true;
    tsl::robin_map<FactorId, bool> is_good;
    Graph& good = recorder_.exercise.good;
    for (const Graph::Edge& edge : std::views::reverse(paired_.edges)) {
      if (!leads_to_the_end[edge.to]) continue;
      leads_to_the_end[edge.from] = is_good[edge.factor] = true;
      good.edges.push_back({edge.from, edge.to,
                            edge.factor == nothing ? nothing : recorder_.factor(edge.factor),
                            edge.fault});
    }
    std::ranges::reverse(good.edges);
    good.node_count = paired_.node_count;
    Graph& all = recorder_.exercise.all;
    all.node_count = lattice_.node_count() + 2;
    const auto number = [&](NodeId node) {
      return node == Lattice::start ? 0 : node == lattice_.goal() ? 1 : node + 2;
    };
    for (const NodeId node : order_) {
      for (const auto& edge : lattice_.edges(node)) {
        if (excess(node, edge) > rival_margin + workspace_.slack && !is_good.contains(edge.factor))
          continue;
        all.edges.push_back({number(node), number(edge.to), recorder_.factor(edge.factor), 0});
      }
    }
    return std::move(recorder_.exercise);
  }

 private:
  static constexpr double unreached = std::numeric_limits<double>::infinity();

  struct Arrival {
    std::uint32_t node;
    double cost;
  };

  [[nodiscard]] double excess(NodeId node, const Lattice::Edge& edge) const {
    return so_far_[node] + edge.cost + to_go_[edge.to] - to_go_[Lattice::start];
  }

  void follow(NodeId node) {
    constexpr double per_lost_line = 2;
    constexpr double per_leak = 0.5;
    std::vector<std::pair<double, std::uint32_t>> states;
    for (const auto& [state, arrival] : arrivals_[node]) {
      const auto& [places, lost, leaking] = tests_[state];
      states.emplace_back(arrival.cost + (lost > 0 ? per_lost_line + lesson_.fault(lost, 0) : 0) +
                              per_leak * double(leaking),
                          state);
    }
    std::ranges::sort(states);
    states.resize(std::min(states.size(), states_per_node));
    std::map<NodeId, Probes> probes_by_end;
    for (const auto& edge : lattice_.edges(node)) {
      if (states.empty() || excess(node, edge) > good_margin + workspace_.slack) continue;
      const Regex regex = workspace_.regex_of(edge.factor);
      Probes& probes = probes_by_end
                           .try_emplace(edge.to, probes_, lesson_, lattice_.positions(node),
                                        lattice_.positions(edge.to))
                           .first->second;
      const float fault =
          fault_of_length(regex) + (regex.text().empty() ? per_field : 0) + probes.fault_of(regex);
      for (const auto& [rank, state] : states) {
        const Arrival from = arrivals_[node][state];
        const auto [to, added] = arrivals_[edge.to].try_emplace(
            tests_.after(state, regex), Arrival{paired_.node_count, unreached});
        if (added) ++paired_.node_count;
        to->second.cost = std::min(to->second.cost, from.cost + edge.cost + fault);
        paired_.edges.push_back({from.node, to->second.node, edge.factor, fault});
      }
    }
  }

  Workspace& workspace_;
  const Lattice& lattice_;
  const Lesson& lesson_;
  std::vector<Probe> probes_;
  Tests tests_;
  Recorder recorder_;
  std::vector<NodeId> order_;
  std::vector<double> so_far_;
  std::vector<double> to_go_;
  std::vector<std::map<std::uint32_t, Arrival>> arrivals_;
  Graph paired_;
};

/// Each reading is a path of its own.
Exercise exercise_of(Workspace& workspace, const std::vector<Reading>& readings,
                     const Lesson& lesson) {
  Recorder recorder(workspace, lesson, lesson.weight);
  std::vector<Position> ends;
  ends.reserve(lesson.problem.examples.size());
  for (const std::u32string& line : lesson.problem.examples) ends.push_back(line.size());
  Probes probes(lesson.probes(), lesson, std::vector<Position>(ends.size()), ends);
  Tests tests(lesson.accept, lesson.reject);
  Graph& good = recorder.exercise.good;
  for (const Reading& reading : readings) {
    const Regex regex = reading.regex();
    const float fault = tests.fault_at_the_end(tests.after(0, regex), lesson) +
                        fault_of_length(regex) + probes.fault_of(regex);
    std::uint32_t node = 0;
    for (const Sequence* factors : {&reading.factors, &reading.rules}) {
      for (const FactorId id : *factors) {
        good.edges.push_back({node, good.node_count, recorder.factor(id), 0});
        node = good.node_count++;
      }
    }
    good.edges.push_back({node, 1, nothing, fault});
  }
  recorder.exercise.all = good;
  for (Graph::Edge& edge : recorder.exercise.all.edges) edge.fault = 0;
  return std::move(recorder.exercise);
}

}  // namespace

std::vector<Exercise> explore(const Lesson& original, const Model& model, float slack,
                              Random& random) {
  const std::optional<Lesson> lesson = after_reply(original, model, random);
  if (!lesson) return {};
  Problem alone = lesson->problem;
  alone.negatives.clear();
  Workspace workspace(alone, model, slack);
  Ranking ranking(workspace);
  if (ranking.leaders().empty() || ranking.leaders()[0].factors.empty()) return {};
  const Lines& negatives = lesson->problem.negatives;
  const auto matches_a_negative = [&](const Reading& reading) {
    return std::ranges::any_of(negatives,
                               [&](const std::u32string& line) { return reading.matches(line); });
  };
  // What only the negatives can teach is not asked of the samples alone.
  const bool steers = matches_a_negative(ranking.leaders()[0]);
  const bool is_left_to_rules = steers && !workspace.is_fine();
  Lines reject = is_left_to_rules ? Lines() : lesson->reject;
  if (!is_left_to_rules) reject.insert(reject.end(), negatives.begin(), negatives.end());
  std::vector<Exercise> exercises;
  if (!steers || lesson->reply == Lesson::Reply::none) {
    exercises.push_back(LatticeReader(workspace, ranking.lattice(), *lesson, reject,
                                      lesson->weight / (is_left_to_rules ? 2.F : 1.F))
                            .read());
  }
  if (steers) {
    alone.negatives = negatives;
    exercises.push_back(exercise_of(workspace, ranking.steered(steered_readings), *lesson));
  }
  for (Exercise& exercise : exercises) exercise.lesson = &original;
  std::erase_if(exercises, [](const Exercise& exercise) { return exercise.good.edges.empty(); });
  return exercises;
}

}  // namespace inferex::train_costs
