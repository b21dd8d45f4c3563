#include "engine/synthesis/full/cost_model.h"

namespace inferex::full {
namespace {

struct Entry {
  Cell cell;
  std::array<double, static_cast<std::size_t>(Scope::count)> by_scope;
};

// Folded while compiling, so the model costs nothing at start-up.
constexpr Weights fitted = [] {
  using enum Table;
  const Entry entries[] = {
#include "engine/synthesis/full/weights.inc"
  };
  Weights weights{};
  for (const Entry& entry : entries) {
    for (std::size_t scope = 1; scope < weights.size(); ++scope) {
      weights[scope][entry.cell.index] =
          static_cast<float>(entry.by_scope[0] + entry.by_scope[scope]);
    }
  }
  return weights;
}();

}  // namespace

const Weights& fitted_weights() { return fitted; }

}  // namespace inferex::full
