// A table is filled from the goal backwards. A factor that can take many characters is charged by
// the character, as affine gaps are in sequence alignment, so a cell takes constant time however
// many edges its node has.
#include "engine/paper/pair_costs.h"

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/text/errors.h"

namespace inferex::paper {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();
/// With more examples the shares are far tighter than any pair, and the pairs are many.
constexpr std::size_t most_examples_for_pairs = 6;
/// One pairing cannot see that two of its pairs are out of step with each other.
constexpr std::size_t most_pairings = 4;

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

/// One example of a pair.
struct Side : Example {
  /// What each character costs when it continues an optional literal.
  std::vector<double> letter_costs;
};

class PairSolver {
 public:
  PairSolver(Side first, Side second, Weights weights, bool others_may_skip)
      : first_(std::move(first)),
        second_(std::move(second)),
        costs_(weights),
        others_may_skip_(others_may_skip) {}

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
    cell.cost = by_literal(cell.literal, i, j, next);
    for (std::size_t index = 0; index < class_count; ++index) {
      cell.cost =
          std::min(cell.cost, by_class(cell.classes[index], index, first_.runs[i][index] > 0,
                                       second_.runs[j][index] > 0, next));
    }
  }

  double by_literal(Extension& run, std::size_t i, std::size_t j, const Neighbours& next) const {
    const bool same =
        i < first_.text.size() && j < second_.text.size() && first_.text[i] == second_.text[j];
    const Extension rest = {std::min(next.first.cost, next.first.literal.first),
                            std::min(next.second.cost, next.second.literal.second),
                            same ? std::min(next.both.cost, next.both.literal.both) : impossible};
    run = {first_.letter_costs[i] + rest.first, second_.letter_costs[j] + rest.second,
           first_.letter_costs[i] + rest.both};
    return std::min(
        same ? costs_.literal + next.both.cost : impossible,
        fixed_cost(costs_.optional_literal) + costs_.optional_letter + optionally(rest));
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

  Side first_;
  Side second_;
  Costs costs_;
  bool others_may_skip_;
};

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// Examples are sorted, so the first pairing joins those that differ most. Each turn shifts it.
Pairs pairing(std::size_t count, std::size_t turn) {
  Pairs pairs;
  for (std::size_t first = 0; first < count; ++first) {
    const std::size_t second = (3 * count - 1 - 2 * turn - first) % count;
    if (first <= second) pairs.emplace_back(first, second);
  }
  return pairs;
}

/// For each position of each example, how many examples have the two characters that end there.
std::vector<std::vector<double>> count_holders(std::span<const Example> examples) {
  std::unordered_map<std::u32string_view, std::vector<const Example*>> holders;
  for (const Example& example : examples) {
    for (std::size_t at = 1; at < example.text.size(); ++at) {
      std::vector<const Example*>& list = holders[example.text.substr(at - 1, 2)];
      if (list.empty() || list.back() != &example) list.push_back(&example);
    }
  }
  std::vector<std::vector<double>> counts;
  for (const Example& example : examples) {
    std::vector<double>& row = counts.emplace_back(example.runs.size(), 1);
    for (std::size_t at = 1; at < example.text.size(); ++at) {
      row[at] = static_cast<double>(holders[example.text.substr(at - 1, 2)].size());
    }
  }
  return counts;
}

class HeuristicBuilder {
 public:
  HeuristicBuilder(const FormatSpace& space, Use use, std::size_t max_cells,
                   const std::stop_token& stop)
      : space_(space), use_(use), cells_left_(max_cells), stop_(stop) {}

  /// Adds the bound in which these pairs share the simplicity, if its cells are within the limit.
  bool add(const Pairs& pairs) {
    std::size_t cells = 0;
    double examples = 0;
    for (const auto& [first, second] : pairs) {
      cells += positions(first) * positions(second);
      examples += first == second ? 1 : 2;
    }
    if (cells > cells_left_) return false;
    cells_left_ -= cells;
    if (use_ == Use::bound && holders_.empty()) holders_ = count_holders(space_.examples());
    Shares& shares = heuristic_.bounds.emplace_back();
    for (const auto& [first, second] : pairs) {
      const double members = first == second ? 1 : 2;
      const Weights weights = {space_.weights().simplicity * members / examples,
                               space_.weights().specificity * members / 2};
      const PairSolver solver(side(first, members, examples), side(second, members, examples),
                              weights, space_.examples().size() > 2);
      shares.push_back({first, second, positions(second), solver.solve(stop_)});
    }
    return true;
  }

  Heuristic finish() && { return std::move(heuristic_); }

 private:
  [[nodiscard]] std::size_t positions(std::size_t example) const {
    return space_.examples()[example].runs.size();
  }

  /// Only the pairs that hold a literal's text can take it, so only they need share its cost.
  [[nodiscard]] Side side(std::size_t example, double members, double examples) const {
    const double letter = Costs(space_.weights()).optional_letter;
    Side side{space_.examples()[example], std::vector<double>(positions(example), letter)};
    if (use_ == Use::guide) return side;
    for (std::size_t at = 0; at < positions(example); ++at) {
      side.letter_costs[at] *= members / std::min(examples, 2 * holders_[example][at]);
    }
    return side;
  }

  const FormatSpace& space_;
  Use use_;
  std::vector<std::vector<double>> holders_;
  std::size_t cells_left_;
  const std::stop_token& stop_;
  Heuristic heuristic_;
};

}  // namespace

std::optional<Heuristic> make_heuristic(const FormatSpace& space, Use use, std::size_t max_cells,
                                        const std::stop_token& stop) {
  const std::size_t count = space.goal().size();
  HeuristicBuilder builder(space, use, max_cells, stop);
  if (!builder.add(pairing(count, 0))) return std::nullopt;
  if (use == Use::guide) return std::move(builder).finish();
  const std::size_t pairings = std::min(count % 2 == 0 ? count / 2 : count, most_pairings);
  for (std::size_t turn = 1; turn < pairings; ++turn) builder.add(pairing(count, turn));
  if (count > 2 && count <= most_examples_for_pairs) {
    // The paper's bound: a pair alone, which pays the whole simplicity.
    for (std::size_t second = 1; second < count; ++second) {
      for (std::size_t first = 0; first < second; ++first) builder.add({{first, second}});
    }
  }
  return std::move(builder).finish();
}

}  // namespace inferex::paper
