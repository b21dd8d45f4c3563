#pragma once

#include <optional>
#include <vector>

#include "engine/model/grammar/grammar.h"
#include "engine/model/rules/rules.h"

namespace inferex::model {

/// Explores a problem's version space, and ranks its readings. The samples alone are searched
/// first. If their best reading rejects the negatives, it stands. Otherwise the negatives steer:
/// rules narrow the best readings, and compete with the paths of the fine grammar.
class Ranking {
 public:
  /// Throws LimitError when the problem asks for an exact search that would pass its limit.
  explicit Ranking(Workspace& workspace);

  /// The likeliest few, best first, with no two of one regex.
  [[nodiscard]] const std::vector<Reading>& leaders() const { return leaders_; }
  /// The leaders, with a looser and a stricter reading of the first, and then the runners-up.
  [[nodiscard]] std::vector<Reading> readings(std::size_t count);
  /// The terms of the log odds that the first is what the user meant.
  [[nodiscard]] Terms confidence() const;
  [[nodiscard]] bool is_optimal() const;

  /// The lattice of the samples alone.
  [[nodiscard]] const Lattice& lattice() const { return explored_.lattice; }
  /// Every way that was found to reject the negatives, even if they do not steer.
  [[nodiscard]] std::vector<Reading> steered(std::size_t count);

 private:
  enum class Direction : std::uint8_t { looser, stricter };

  [[nodiscard]] Exploration explore();
  [[nodiscard]] std::vector<Reading> best(const Lattice& lattice, PathOptions options);
  [[nodiscard]] bool rejects_negatives(const Reading& reading) const;
  /// For each factor of the reading, the factors that take the same text, its own included.
  [[nodiscard]] std::vector<Sequence> rivals_of(const Reading& reading) const;
  /// Moves the factor that costs least to move, and every other that moves for `extra` or less.
  [[nodiscard]] std::optional<Reading> moved(const std::vector<Sequence>& rivals,
                                             Direction direction, double extra);

  Workspace& workspace_;
  Space space_;
  Exploration explored_;
  std::optional<Exploration> finely_explored_;
  Negatives negatives_ = Negatives::none;
  std::vector<Reading> leaders_;
};

}  // namespace inferex::model
