#include "engine/search/move_space.h"

#include <algorithm>
#include <numeric>

namespace inferex {

bool Move::allows(Positions lengths) const {
  const auto skips = static_cast<std::size_t>(std::count(lengths.begin(), lengths.end(), 0U));
  return optional ? skips > 0 && skips < lengths.size() : skips == 0;
}

double Move::cost_of(Positions lengths) const {
  return cost + cost_per_character * std::accumulate(lengths.begin(), lengths.end(), 0.0);
}

}  // namespace inferex
