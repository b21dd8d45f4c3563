#include "engine/synthesis/full/readings.h"

#include <optional>

#include "engine/automata/matcher.h"

namespace inferex::full {
namespace {

/// Whether `wide` matches all that `narrow` does, given that both take the same text.
bool includes(const Factor& wide, const Factor& narrow) {
  const auto is_as_seen = [](const Factor& factor) {
    const Run* run = std::get_if<Run>(&factor.shape);
    return run ? run->is_listed() && run->max == 1
               : factor.shape.index() == Shape(Literal{}).index() ||
                     std::holds_alternative<Choice>(factor.shape);
  };
  if (is_as_seen(narrow)) return true;
  const Run* outer = std::get_if<Run>(&wide.shape);
  if (outer == nullptr || !within(narrow.reach, wide.reach)) return false;
  const Run* inner = std::get_if<Run>(&narrow.shape);
  if (inner == nullptr) {
    return !outer->is_listed() && outer->min <= 1 && outer->max == Regex::unbounded;
  }
  return (!outer->is_listed() || inner->is_listed()) && outer->min <= inner->min &&
         outer->max >= inner->max;
}

enum class Direction : std::uint8_t { looser, stricter };

/// Makes readings by putting rivals in place of the best path's factors.
class Rewriter {
 public:
  Rewriter(Workspace& workspace, const FullSearch& search, const Path& best)
      : workspace_(workspace), best_(best), rivals_(search.rivals(best)) {}

  /// Moves each factor as far as it will go for the given extra cost.
  std::optional<Path> all_within(Direction direction, double extra) {
    Path path = best_;
    for (std::size_t i = 0; i < rivals_.size(); ++i) {
      for (const FactorId rival : rivals_[i]) {
        if (surcharge(i, rival) <= extra && moves(direction, path.factors[i], rival)) {
          replace(path, i, rival);
        }
      }
    }
    if (path.factors == best_.factors || matches_a_negative(path)) return std::nullopt;
    return path;
  }

  /// Moves the one factor that costs least to move.
  std::optional<Path> nearest(Direction direction) {
    std::vector<std::tuple<double, std::size_t, FactorId>> moves_by_cost;
    for (std::size_t i = 0; i < rivals_.size(); ++i) {
      for (const FactorId rival : rivals_[i]) {
        if (moves(direction, best_.factors[i], rival)) {
          moves_by_cost.emplace_back(surcharge(i, rival), i, rival);
        }
      }
    }
    std::sort(moves_by_cost.begin(), moves_by_cost.end());
    constexpr std::size_t most_tries = 8;
    moves_by_cost.resize(std::min(moves_by_cost.size(), most_tries));
    for (const auto& [cost, index, rival] : moves_by_cost) {
      Path path = best_;
      replace(path, index, rival);
      if (!matches_a_negative(path)) return path;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] double surcharge(std::size_t index, FactorId rival) const {
    return workspace_.factor(rival).cost - workspace_.factor(best_.factors[index]).cost;
  }

  [[nodiscard]] bool moves(Direction direction, FactorId from, FactorId to) const {
    if (direction == Direction::stricter) std::swap(from, to);
    const Factor& narrow = workspace_.factor(from);
    const Factor& wide = workspace_.factor(to);
    return includes(wide, narrow) && !includes(narrow, wide) && from != to;
  }

  void replace(Path& path, std::size_t index, FactorId rival) const {
    path.cost += workspace_.factor(rival).cost - workspace_.factor(path.factors[index]).cost;
    path.factors[index] = rival;
  }

  bool matches_a_negative(const Path& path) {
    const auto& negatives = workspace_.problem().negatives;
    if (negatives.empty()) return false;
    Matcher matcher(workspace_.regex_of(path.factors));
    return std::any_of(negatives.begin(), negatives.end(),
                       [&](std::u32string_view negative) { return matcher.matches(negative); });
  }

  Workspace& workspace_;
  const Path& best_;
  std::vector<std::vector<FactorId>> rivals_;
};

}  // namespace

std::vector<Path> other_readings(Workspace& workspace, FullSearch& search, const Path& best,
                                 std::size_t runners_up) {
  std::vector<Path> readings;
  const auto keep = [&](std::optional<Path> path) {
    if (path) readings.push_back(std::move(*path));
    return path.has_value();
  };
  Rewriter rewriter(workspace, search, best);
  const bool has_many_fields = workspace.has_long_lines();
  if (!has_many_fields || !keep(rewriter.all_within(Direction::looser, 2))) {
    keep(rewriter.nearest(Direction::looser));
  }
  if (!has_many_fields || !keep(rewriter.all_within(Direction::stricter, 1.5))) {
    keep(rewriter.nearest(Direction::stricter));
  }
  if (has_many_fields) keep(rewriter.all_within(Direction::looser, 5));
  for (Path& path : search.best({.count = runners_up + 1})) keep(std::move(path));
  return readings;
}

}  // namespace inferex::full
