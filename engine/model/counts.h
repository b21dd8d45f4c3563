#pragma once

#include <array>
#include <span>

#include "engine/model/column.h"

namespace inferex::full {

struct Count {
  CountKind kind;
  std::uint32_t min;
  std::uint32_t max;
};

/// The counts that a person might write for a column.
class Counts {
 public:
  Counts(const Column& column, bool is_fine);

  [[nodiscard]] std::span<const Count> all() const { return {counts_.data(), size_}; }

 private:
  void add(Count count) { counts_[size_++] = count; }

  std::array<Count, static_cast<std::size_t>(CountKind::count)> counts_{};
  std::size_t size_ = 0;
};

}  // namespace inferex::full
