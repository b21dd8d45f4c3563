#include "engine/model/readings.h"

#include <optional>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"

namespace inferex::full {
namespace {

bool is_just_the_values(const Shape& shape) {
  const Run* run = std::get_if<Run>(&shape);
  return run != nullptr ? run->is_listed() && run->max == 1 : is_simple(shape);
}

/// Whether one factor matches all that another does, given that both take the same text.
bool includes(Workspace& workspace, FactorId wide_id, FactorId narrow_id) {
  const Factor& wide = workspace.factor(wide_id);
  const Factor& narrow = workspace.factor(narrow_id);
  if (is_just_the_values(narrow.shape)) return true;
  if (!within(narrow.reach, wide.reach)) return false;
  const Run* outer = std::get_if<Run>(&wide.shape);
  const Run* inner = std::get_if<Run>(&narrow.shape);
  if (outer == nullptr) {
    return std::holds_alternative<Known>(wide.shape) && inner != nullptr &&
           !shortest_only_in(workspace.regex_of(narrow_id), workspace.regex_of(wide_id));
  }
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
        moves_by_cost.emplace_back(surcharge(i, rival), i, rival);
      }
    }
    std::sort(moves_by_cost.begin(), moves_by_cost.end());
    int tries_left = 8;
    for (const auto& [cost, index, rival] : moves_by_cost) {
      if (!moves(direction, best_.factors[index], rival)) continue;
      if (tries_left-- == 0) break;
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
    return from != to && includes(workspace_, to, from) && !includes(workspace_, from, to);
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
  if (has_many_fields) {
    keep(rewriter.all_within(Direction::looser, 5));
  } else if (best.factors.size() > 3) {
    keep(rewriter.all_within(Direction::stricter, 2));
  }
  for (Path& path : search.best({.count = runners_up + 1})) keep(std::move(path));
  return readings;
}

}  // namespace inferex::full
