#include "engine/paper/readings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/automata/compare.h"
#include "engine/search/astar.h"
#include "engine/search/best_paths.h"
#include "engine/search/intersection.h"
#include "engine/text/errors.h"

namespace inferex::paper {
namespace {

constexpr std::size_t most_paths_per_reading = 128;
constexpr std::size_t max_path_steps = 200'000;
constexpr std::size_t max_comparison_states = 2'000;
constexpr std::size_t most_parts_compared = 24;

std::span<const Regex> parts_of(const Regex& regex) {
  return regex.kind() == Regex::Kind::concat ? regex.children() : std::span(&regex, 1);
}

/// A chain of optionals has a huge automaton, so of long regexes only the stretch that differs is
/// compared. When in doubt it says no: at worst one language is listed twice.
bool mean_the_same(const Reading& first, const Reading& second) {
  if (first.skeleton != second.skeleton) return false;
  if (first.regex == second.regex) return true;
  std::span<const Regex> a = parts_of(first.regex);
  std::span<const Regex> b = parts_of(second.regex);
  while (std::min(a.size(), b.size()) > most_parts_compared) {
    if (a.front() == b.front()) {
      a = a.subspan(1);
      b = b.subspan(1);
    } else if (a.back() == b.back()) {
      a = a.first(a.size() - 1);
      b = b.first(b.size() - 1);
    } else {
      return false;
    }
  }
  return surely_same_language(Regex::concat({a.begin(), a.end()}),
                              Regex::concat({b.begin(), b.end()}), max_comparison_states);
}

Readings::iterator find_same(Readings& readings, const Reading& wanted) {
  return std::find_if(readings.begin(), readings.end(),
                      [&](const Reading& reading) { return mean_the_same(reading, wanted); });
}

Reading reading_of(const Path& path, FormatSpace& space) {
  std::vector<Regex> parts;
  parts.reserve(path.factors.size());
  for (const FactorId factor : path.factors) parts.push_back(space.regex_of(factor));
  return {Regex::concat(std::move(parts)), space.skeleton(path.factors), path.cost};
}

Readings merge(const std::vector<Path>& paths, FormatSpace& space, std::size_t count,
               const std::stop_token& stop) {
  Readings readings;
  for (const Path& path : paths) {
    throw_if_cancelled(stop);
    if (readings.size() == count && path.cost > readings.back().cost + cost_tolerance) break;
    Reading reading = reading_of(path, space);
    if (const auto same = find_same(readings, reading); same != readings.end()) {
      same->spellings += std::exp(same->cost - reading.cost);
    } else if (readings.size() < count) {
      readings.push_back(std::move(reading));
    }
  }
  return readings;
}

}  // namespace

Readings best_readings(const Lattice& lattice, FormatSpace& space, const Problem& problem,
                       std::size_t count) {
  Intersection factors(space, {});
  PathOptions options{.count = 2 * count - 1,
                      .negatives = problem.negatives,
                      .distinct = true,
                      .max_steps = max_path_steps,
                      .stop = problem.stop};
  for (;; options.count *= 4) {
    const std::vector<Path> paths = best_paths(lattice, factors, options);
    Readings readings = merge(paths, space, count, problem.stop);
    if (readings.size() == count || paths.size() < options.count ||
        options.count >= most_paths_per_reading * count) {
      return readings;
    }
  }
}

double cheapest_cost(const Lattice& lattice, FormatSpace& space, const std::stop_token& stop) {
  Intersection factors(space, {});
  const PathOptions options{.max_steps = std::numeric_limits<std::size_t>::max(), .stop = stop};
  return best_paths(lattice, factors, options).at(0).cost;
}

void put_first(Readings& readings, const Reading& first) {
  auto same = find_same(readings, first);
  if (same == readings.end()) same = readings.insert(same, first);
  std::rotate(readings.begin(), same, same + 1);
  readings.front().regex = first.regex;
  readings.front().cost = first.cost;
}

std::vector<Hypothesis> to_hypotheses(const Readings& readings) {
  std::vector<Hypothesis> hypotheses;
  double total = 0;
  for (const Reading& reading : readings) {
    const double posterior = reading.spellings * std::exp(readings.front().cost - reading.cost);
    hypotheses.push_back({.regex = reading.regex, .cost = reading.cost, .probability = posterior});
    total += posterior;
  }
  for (Hypothesis& hypothesis : hypotheses) hypothesis.probability /= total;
  return hypotheses;
}

}  // namespace inferex::paper
