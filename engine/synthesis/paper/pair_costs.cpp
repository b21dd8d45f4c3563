// A table is filled from the goal backwards. A factor that can take many characters is charged by
// the character, as affine gaps are in sequence alignment, so a cell takes constant time however
// many edges its node has.
#include "engine/synthesis/paper/pair_costs.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "engine/errors.h"

namespace inferex::paper {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();
/// With more examples the shares are far tighter than any pair, and the pairs are many.
constexpr std::size_t most_examples_for_pairs = 6;

/// The cost to the goal when a long factor, whose fixed price is paid, takes at least one character
/// of the first example alone, of the second alone, or of both.
struct Extension {
  double first = impossible;
  double second = impossible;
  double both = impossible;
};

struct Cell {
  double cost = impossible;
  Extension literal;
  std::array<Extension, class_count> classes;
};

/// The cells one character further on in the first example, in the second, and in both.
struct Neighbours {
  const Cell& first;
  const Cell& second;
  const Cell& both;
};

double fixed_cost(const Price& price) { return price.simplicity + 2 * price.per_example; }

class PairSolver {
 public:
  PairSolver(const FormatSpace& space, std::size_t first, std::size_t second, Weights weights)
      : first_(space.examples()[first]),
        second_(space.examples()[second]),
        costs_(weights),
        others_may_skip_(space.examples().size() > 2) {}

  [[nodiscard]] std::vector<double> solve(const std::stop_token& stop) const {
    const std::size_t rows = first_.runs.size();
    const std::size_t columns = second_.runs.size();
    std::vector<double> table(rows * columns);
    std::vector<Cell> row(columns + 1);
    std::vector<Cell> next_row(columns + 1);
    for (std::size_t i = rows; i-- > 0; std::swap(row, next_row)) {
      throw_if_cancelled(stop);
      for (std::size_t j = columns; j-- > 0;) {
        fill(row[j], i, j, {next_row[j], row[j + 1], next_row[j + 1]});
        if (i + 1 == rows && j + 1 == columns) row[j].cost = 0;
        table[i * columns + j] = row[j].cost;
      }
    }
    return table;
  }

 private:
  void fill(Cell& cell, std::size_t i, std::size_t j, const Neighbours& next) const {
    const bool same =
        i < first_.text.size() && j < second_.text.size() && first_.text[i] == second_.text[j];
    cell.cost = by_literal(cell.literal, same, next);
    for (std::size_t index = 0; index < class_count; ++index) {
      cell.cost =
          std::min(cell.cost, by_class(cell.classes[index], index, first_.runs[i][index] > 0,
                                       second_.runs[j][index] > 0, next));
    }
  }

  double by_literal(Extension& run, bool same, const Neighbours& next) const {
    const double letter = costs_.optional_letter;
    run.first = letter + std::min(next.first.cost, next.first.literal.first);
    run.second = letter + std::min(next.second.cost, next.second.literal.second);
    run.both = same ? letter + std::min(next.both.cost, next.both.literal.both) : impossible;
    return std::min(same ? costs_.literal + next.both.cost : impossible,
                    fixed_cost(costs_.optional_literal) + optionally(run));
  }

  double by_class(Extension& run, std::size_t index, bool in_first, bool in_second,
                  const Neighbours& next) const {
    run = {};
    if (!in_first && !in_second) return impossible;
    const ClassPrices& prices = costs_.classes[index];
    const double step = prices.repeated.per_character;  // the same when it is optional
    Extension once;
    if (in_first) {
      once.first = next.first.cost;
      run.first = step + std::min(once.first, next.first.classes[index].first);
    }
    if (in_second) {
      once.second = next.second.cost;
      run.second = step + std::min(once.second, next.second.classes[index].second);
    }
    if (in_first && in_second) {
      once.both = next.both.cost;
      run.both = step + std::min(next.first.classes[index].second, next.first.classes[index].both);
    }
    return std::min({fixed_cost(prices.once) + once.both,
                     fixed_cost(prices.optional) + optionally(once),
                     fixed_cost(prices.repeated) + run.both,
                     fixed_cost(prices.optional_repeated) + optionally(run)});
  }

  /// Some example must skip an optional factor, but it may be one outside the pair.
  [[nodiscard]] double optionally(const Extension& taken) const {
    return std::min({taken.first, taken.second, others_may_skip_ ? taken.both : impossible});
  }

  const Example& first_;
  const Example& second_;
  Costs costs_;
  bool others_may_skip_;
};

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// Examples are sorted, so those far apart differ most, and they make the tightest bounds.
Pairs disjoint_pairs(std::size_t count) {
  Pairs pairs;
  for (std::size_t first = 0; 2 * first < count; ++first) {
    pairs.emplace_back(first, count - 1 - first);
  }
  return pairs;
}

Pairs all_pairs(std::size_t count) {
  Pairs pairs;
  for (std::size_t second = 1; second < count; ++second) {
    for (std::size_t first = 0; first < second; ++first) pairs.emplace_back(first, second);
  }
  return pairs;
}

std::size_t cells_for(const Pairs& pairs, Positions goal) {
  std::size_t cells = 0;
  for (const auto& [first, second] : pairs) {
    cells += (std::size_t{goal[first]} + 1) * (std::size_t{goal[second]} + 1);
  }
  return cells;
}

}  // namespace

std::optional<Heuristic> make_heuristic(const FormatSpace& space, std::size_t max_cells,
                                        const std::stop_token& stop) {
  const std::size_t count = space.goal().size();
  const Pairs shares = disjoint_pairs(count);
  const std::size_t share_cells = cells_for(shares, space.goal());
  if (share_cells > max_cells) return std::nullopt;

  const auto solve = [&](std::size_t first, std::size_t second, Weights weights) {
    return PairTable{first, second, std::size_t{space.goal()[second]} + 1,
                     PairSolver(space, first, second, weights).solve(stop)};
  };
  Heuristic heuristic;
  for (const auto& [first, second] : shares) {
    const double members = first == second ? 1 : 2;
    const Weights share = {space.weights().simplicity * members / static_cast<double>(count),
                           space.weights().specificity * members / 2};
    heuristic.shares.push_back(solve(first, second, share));
  }
  if (count <= 2 || count > most_examples_for_pairs) return heuristic;
  const Pairs pairs = all_pairs(count);
  if (share_cells + cells_for(pairs, space.goal()) > max_cells) return heuristic;
  for (const auto& [first, second] : pairs) {
    heuristic.pairs.push_back(solve(first, second, space.weights()));
  }
  return heuristic;
}

}  // namespace inferex::paper
