#pragma once

#include <memory>
#include <ostream>
#include <vector>

#include "engine/model/cost_model.h"

namespace inferex::train_costs {

/// The shared weights, then each scope's corrections.
class Parameters {
 public:
  static constexpr std::size_t scope_count = static_cast<std::size_t>(full::Scope::count);
  static constexpr std::size_t size = scope_count * full::cell_count;

  static constexpr std::size_t index(full::Scope scope, std::uint32_t cell) {
    return static_cast<std::size_t>(scope) * full::cell_count + cell;
  }

  float& at(full::Cell cell, full::Scope scope = full::Scope::shared) {
    return values[index(scope, cell.index)];
  }
  [[nodiscard]] float weight(full::Scope scope, std::uint32_t cell) const {
    return values[cell] + values[index(scope, cell)];
  }

  void move_towards(const Parameters& other, float share);
  /// Rounds as the file does, so that what is measured is what ships.
  void round();
  [[nodiscard]] std::unique_ptr<full::Weights> folded() const;
  /// In the format of engine/model/weights.inc.
  void write(std::ostream& out) const;

  std::vector<float> values = std::vector<float>(size);
};

/// Where training starts, and what it is pulled back towards.
[[nodiscard]] Parameters prior();

}  // namespace inferex::train_costs
