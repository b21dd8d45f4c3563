#include "engine/model/ranking.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "engine/text/errors.h"

namespace inferex::model {
namespace {

constexpr std::size_t max_edges = 200'000;
constexpr std::size_t usual_width = 3;
constexpr std::size_t fine_width = 6;
/// The paths from which the first answer is chosen. It must not depend on how many are shown.
constexpr std::size_t leading_paths = 8;
constexpr std::size_t steered_paths = 30;
/// The readings of the samples alone that rules may narrow.
constexpr std::size_t narrowed_readings = 4;
/// In a line of many fields, one changed field is trivia. Other readings change all that are within
/// this many nats.
constexpr double in_doubt = 2;

/// The fine grammar is slow on all but tiny samples, and seldom beats a rule that costs under this.
constexpr double good_rule = 3;
constexpr std::size_t longest_tiny = 10;
/// The search leaves out options that are this much dearer still, but a user may want to see one.
constexpr float unlikely = 8;
constexpr std::size_t most_widened = 4;

template <typename Kind>
bool is(const Workspace& workspace, FactorId id) {
  return std::holds_alternative<Kind>(workspace.factor(id).shape);
}

/// Readings with one regex become one, with the sum of their probabilities. Cheapest first.
std::vector<Reading> merged(std::vector<Reading> readings) {
  std::ranges::stable_sort(readings, {}, &Reading::cost);
  std::vector<Reading> distinct;
  std::vector<Regex> regexes;
  for (Reading& reading : readings) {
    const Regex regex = reading.regex();
    const auto twin = std::ranges::find(regexes, regex);
    if (twin == regexes.end()) {
      regexes.push_back(regex);
      distinct.push_back(std::move(reading));
      continue;
    }
    double& cost = distinct[static_cast<std::size_t>(twin - regexes.begin())].cost;
    cost -= std::log1p(std::exp(cost - reading.cost));
  }
  std::ranges::stable_sort(distinct, {}, &Reading::cost);
  return distinct;
}

/// Whether one factor matches all that another does, given that both take the same text.
bool includes(const Factor& wide, const Factor& narrow) {
  const Run* outer = std::get_if<Run>(&wide.shape);
  const Run* inner = std::get_if<Run>(&narrow.shape);
  if (std::holds_alternative<Text>(narrow.shape) || std::holds_alternative<Choice>(narrow.shape))
    return true;
  if (outer == nullptr) return false;
  if (inner == nullptr)
    return outer->negated() && outer->max == Regex::unbounded && outer->min <= 1;
  const bool holds_members = outer->members == Run::Members::atoms
                                 ? within(inner->atoms | inner->lead, outer->atoms)
                                 : outer->members == inner->members;
  return holds_members && (outer->lead == atom::none || outer->lead == inner->lead) &&
         outer->min <= inner->min && outer->max >= inner->max;
}

}  // namespace

Ranking::Ranking(Workspace& workspace)
    : workspace_(workspace), space_(workspace, workspace.samples.values()), explored_(explore()) {
  leaders_ = merged(best(explored_.lattice, {.count = leading_paths}));
  const auto is_the_sample = [&](const Reading& reading) {
    return std::ranges::all_of(reading.factors,
                               [&](FactorId id) { return is<Text>(workspace, id); });
  };
  // Nobody asks for a regex to be given the sample back.
  if (leaders_.size() > 1 && workspace.samples.values().size() == 1 && is_the_sample(leaders_[0])) {
    leaders_.erase(leaders_.begin());
  }
  if (leaders_.empty() || workspace.problem.negatives.empty() ||
      explored_.lattice.edge_count() == 0)
    return;
  negatives_ = rejects_negatives(leaders_[0]) ? Negatives::already_rejected : Negatives::steering;
  if (negatives_ == Negatives::steering) leaders_ = merged(steered(steered_paths));
  std::erase_if(leaders_, [&](const Reading& reading) { return !rejects_negatives(reading); });
}

Exploration Ranking::explore() {
  const Problem& problem = workspace_.problem;
  BeamOptions options{.max_edges = max_edges, .stop = problem.stop};
  if (!is_exact(problem.search)) {
    options.width = problem.beam != 0      ? problem.beam
                    : workspace_.is_fine() ? fine_width
                                           : usual_width;
    options.margin = workspace_.margin();
  }
  Exploration explored = beam_search(space_, options);
  if ((explored.out_of_budget || workspace_.out_of_budget()) && is_exact(problem.search)) {
    throw LimitError("An exact search would pass its limit of " + std::to_string(max_edges) +
                     " edges, or its work budget. Use the beam search.");
  }
  return explored;
}

std::vector<Reading> Ranking::best(const Lattice& lattice, PathOptions options) {
  constexpr std::size_t steps_per_path = 100;
  options.max_steps = lattice.node_count() * options.count + steps_per_path * options.count;
  options.stop = workspace_.problem.stop;
  std::vector<Reading> readings;
  for (const Path& path : best_paths(lattice, space_, options))
    readings.push_back(reading_of(workspace_, path));
  return readings;
}

bool Ranking::rejects_negatives(const Reading& reading) const {
  return std::ranges::none_of(workspace_.problem.negatives,
                              [&](const std::u32string& line) { return reading.matches(line); });
}

std::vector<Reading> Ranking::steered(std::size_t count) {
  std::vector<Reading> bases = merged(best(explored_.lattice, {.count = leading_paths}));
  bases.resize(std::min(bases.size(), narrowed_readings));
  const double unsteered = bases[0].cost;
  std::vector<Reading> readings = narrowed(workspace_, std::move(bases), count);
  const Values samples = workspace_.samples.values();
  const bool has_good_rule = !readings.empty() && readings[0].cost < unsteered + good_rule;
  const bool are_tiny = total_length(samples) <= longest_tiny * samples.size();
  if (!workspace_.is_fine() && !workspace_.samples.are_long && (are_tiny || !has_good_rule)) {
    workspace_.make_fine();
    finely_explored_ = explore();
  }
  const Lattice& lattice = finely_explored_ ? finely_explored_->lattice : explored_.lattice;
  for (Reading& reading :
       best(lattice, {.count = count, .negatives = workspace_.problem.negatives})) {
    const auto is_same = [&](const Reading& other) {
      return other.rules.empty() && other.regexes == reading.regexes;
    };
    if (std::ranges::none_of(readings, is_same)) readings.push_back(std::move(reading));
  }
  return readings;
}

std::vector<Sequence> Ranking::rivals_of(const Reading& reading) const {
  const bool is_fine = finely_explored_ && !reading.factors.empty() &&
                       std::ranges::count(explored_.lattice.edges(Lattice::start),
                                          reading.factors[0], &Lattice::Edge::factor) == 0;
  const Lattice& lattice = is_fine ? finely_explored_->lattice : explored_.lattice;
  std::vector<Sequence> rivals;
  NodeId node = Lattice::start;
  for (const FactorId factor : reading.factors) {
    const auto edges = lattice.edges(node);
    node = std::ranges::find(edges, factor, &Lattice::Edge::factor)->to;
    Sequence& parallel = rivals.emplace_back();
    for (const Lattice::Edge& edge : edges) {
      if (edge.to == node) parallel.push_back(edge.factor);
    }
  }
  return rivals;
}

std::optional<Reading> Ranking::moved(const std::vector<Sequence>& rivals, Direction direction,
                                      double extra) {
  Reading reading = leaders_[0];
  std::vector<std::tuple<float, std::size_t, FactorId>> moves;
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    const float cost = workspace_.factor(reading.factors[i]).cost;
    for (const FactorId rival : rivals[i])
      moves.emplace_back(workspace_.factor(rival).cost - cost, i, rival);
  }
  std::ranges::sort(moves);
  bool has_moved = false;
  for (const auto& [surcharge, i, rival] : moves) {
    if (has_moved && surcharge > extra) break;
    const Factor& from = workspace_.factor(reading.factors[i]);
    const Factor& to = workspace_.factor(rival);
    // A catch-all is looser than anything, and helps nobody.
    const Run* run = std::get_if<Run>(&to.shape);
    if (run != nullptr && run->negated() && to.column->takes_all()) continue;
    const bool is_looser = includes(to, from);
    if (is_looser == includes(from, to) || is_looser != (direction == Direction::looser)) continue;
    Reading changed = reading;
    changed.cost += to.cost - from.cost;
    changed.factors[i] = rival;
    changed.regexes[i] = workspace_.regex_of(rival);
    if (!rejects_negatives(changed)) continue;
    reading = std::move(changed);
    has_moved = true;
  }
  return has_moved ? std::optional(reading) : std::nullopt;
}

std::vector<Reading> Ranking::readings(std::size_t count) {
  std::vector<Reading> readings{leaders_[0]};
  std::vector<Regex> regexes{leaders_[0].regex()};
  const auto keep = [&](const std::optional<Reading>& reading) {
    if (!reading || readings.size() == count || std::ranges::count(regexes, reading->regex()) > 0)
      return;
    regexes.push_back(reading->regex());
    readings.push_back(*reading);
  };
  if (count == 1) return readings;
  if (leaders_.size() > 1) keep(leaders_[1]);
  const double extra =
      workspace_.samples.are_long ? in_doubt : -std::numeric_limits<double>::infinity();
  std::vector<Sequence> rivals = rivals_of(leaders_[0]);
  for (std::size_t i = 0, widened = 0; i < rivals.size() && widened < most_widened; ++i) {
    if (is<Text>(workspace_, leaders_[0].factors[i])) continue;
    ++widened;
    Offers offers(workspace_, *workspace_.factor(leaders_[0].factors[i]).column, unlikely);
    offer_runs(offers);
    offer_choice(offers);
    rivals[i].insert(rivals[i].end(), offers.offered().begin(), offers.offered().end());
  }
  keep(moved(rivals, Direction::looser, extra));
  keep(moved(rivals, Direction::stricter, extra));
  for (const Reading& reading : leaders_) keep(reading);
  if (readings.size() == count || negatives_ == Negatives::steering) return readings;
  const PathOptions wider{.count = leading_paths + 3 * count,
                          .negatives = workspace_.problem.negatives};
  for (const Reading& reading : merged(best(explored_.lattice, wider))) keep(reading);
  return readings;
}

Terms Ranking::confidence() const {
  using enum Family;
  const Reading& answer = leaders_[0];
  const Samples& samples = workspace_.samples;
  double mass = 0;
  for (const Reading& reading : leaders_) mass += std::exp(answer.cost - reading.cost);
  const auto lines = static_cast<unsigned>(samples.values().size());
  Terms terms;
  terms.add(sure_by_samples, bucket(lines, {2U, 3U, 4U, 5U, 7U}))
      .add(sure_by_negatives, negatives_)
      .add_amount(static_cast<float>(std::log(mass)), sure_by_share);
  if (answer.factors.empty()) return terms;
  const Column whole({samples.values().begin(), samples.values().end()});
  terms.add(sure_by_layout, whole.layout)
      .add(sure_by_length, bucket(whole.char_count() / lines, {9U, 25U, 60U}))
      .add_amount(!samples.are_long && std::ranges::any_of(whole.values, model::stutters) ? 1 : 0,
                  sure_by_stutter);
  for (const FactorId id : answer.rules)
    terms.add(sure_by_rule, std::get<Rule>(workspace_.factor(id).shape).kind);

  std::array<float, of_enum<ShapeKind>.size> shapes{};
  std::array<float, of_enum<ClassKind>.size> classes{};
  float optionals = 0;
  float doubt = 0;
  const std::vector<Sequence> rivals = rivals_of(answer);
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    const Factor& factor = workspace_.factor(answer.factors[i]);
    ++shapes[factor.shape.index()];
    optionals += factor.column->optional() ? 1 : 0;
    if (const Run* run = std::get_if<Run>(&factor.shape))
      ++classes[static_cast<std::size_t>(class_kind(*run, *factor.column))];
    if (const Known* known = std::get_if<Known>(&factor.shape);
        known != nullptr && rivals.size() == 1) {
      terms.add(sure_by_format, bucket(gain_of(*known, *factor.column), {-3.F, .3F, 4.F}));
    }
    float odds = 0;
    for (const FactorId rival : rivals[i])
      odds += std::exp(std::min(0.F, factor.cost - workspace_.factor(rival).cost));
    doubt += std::log(odds);
  }
  for (std::size_t i = 0; i < shapes.size(); ++i)
    terms.add_amount(std::log1p(shapes[i]), sure_by_shapes, i);
  for (std::size_t i = 0; i < classes.size(); ++i)
    terms.add_amount(std::log1p(classes[i]), sure_by_classes, i);
  return terms.add_amount(std::log1p(optionals), sure_by_optionals)
      .add_amount(std::log1p(doubt), sure_by_doubt);
}

bool Ranking::is_optimal() const {
  // Nested searches use a beam, and negatives can call for options that were priced out.
  return !explored_.pruned && workspace_.solved.empty() && negatives_ == Negatives::none;
}

}  // namespace inferex::model
