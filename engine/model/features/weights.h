// From features to a cost in nats. A column's traits add up to a short vector, its profile. A label
// costs its own weight plus its vector times the profile, and a factor costs the sum of its labels.
// So one set of weights can say that `{4}` is cheap for years and dear for counters.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/model/features/features.h"

namespace inferex::model {

inline constexpr std::size_t profile_size = 48;
/// The profile's other entries are cut off at zero, which lets traits act together.
inline constexpr std::size_t linear_size = 16;
using Profile = std::array<float, profile_size>;

struct FormatWeight {
  std::string_view id;
  float weight;
};

struct Weights {
  std::array<float, feature_count> own{};
  std::array<Profile, first_flat> vectors{};

  /// The sum of the traits' vectors, added to `sum`.
  [[nodiscard]] Profile plus(Profile sum, std::span<const Term> traits) const;
  [[nodiscard]] float cost(FeatureId label, const Profile& profile) const;
  [[nodiscard]] float flat_sum(std::span<const Term> terms) const;
};

[[nodiscard]] Profile rectified(Profile sum);

struct Model {
  const Weights& weights;
  /// Sorted by id. A format that was never met in fitting has none.
  std::span<const FormatWeight> formats;

  [[nodiscard]] float cost_of(const formats::Format& format) const;
};

/// From weights.inc.
[[nodiscard]] const Model& fitted_model();

}  // namespace inferex::model
