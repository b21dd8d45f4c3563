// The named rows of weights.inc are laid out while compiling, so the model costs nothing at
// start-up.
#include "engine/model/features/weights.h"

namespace inferex::model {
namespace {

/// The file holds whole numbers, in hundredths.
constexpr float unit = 0.01F;

struct Row {
  Family family;
  std::string_view first;
  std::string_view second;
  int own;
  std::array<short, profile_size> vector;
};

constexpr std::uint32_t index_on(const Axis& axis, std::string_view name) {
  std::uint32_t index = 0;
  if (axis.names.empty()) {
    for (const char digit : name) index = 10 * index + (digit - '0');
  } else {
    while (index < axis.size && axis.name_at(index) != name) ++index;
  }
  return index;
}

constexpr Weights weights = [] {
  using enum Family;
  const Row rows[] = {
#define WEIGHTS(...) {__VA_ARGS__},
#define FORMAT(...)
#include "engine/model/features/weights.inc"
#undef FORMAT
#undef WEIGHTS
  };
  Weights all;
  for (const Row& row : rows) {
    const FamilyLayout& layout = families[static_cast<std::size_t>(row.family)];
    const FeatureId id =
        feature(row.family, index_on(layout.first, row.first), index_on(layout.second, row.second));
    all.own[id] = unit * static_cast<float>(row.own);
    for (std::size_t i = 0; id < first_flat && i < profile_size; ++i) {
      all.vectors[id][i] = unit * static_cast<float>(row.vector[i]);
    }
  }
  return all;
}();

constexpr FormatWeight format_weights[] = {
#define WEIGHTS(...)
#define FORMAT(id, weight) {id, unit * (weight)},
#include "engine/model/features/weights.inc"
#undef FORMAT
#undef WEIGHTS
};

constexpr Model fitted{weights, format_weights};

}  // namespace

const Model& fitted_model() { return fitted; }

}  // namespace inferex::model
