#include "engine/model/features/weights.h"

#include <numeric>

namespace inferex::model {

Profile Weights::plus(Profile sum, std::span<const Term> traits) const {
  for (const Term& trait : traits) {
    const Profile& vector = vectors[trait.feature];
#pragma GCC unroll 12
    for (std::size_t i = 0; i < profile_size; ++i) sum[i] += vector[i];
  }
  return sum;
}

Profile rectified(Profile sum) {
  for (std::size_t i = linear_size; i < profile_size; ++i) sum[i] = std::max(sum[i], 0.F);
  return sum;
}

float Weights::cost(FeatureId label, const Profile& profile) const {
  if (label >= first_flat) return own[label];
  // In lanes, so that the compiler may use vector instructions and the sum stays the same.
  std::array<float, 4> lanes{};
  const Profile& vector = vectors[label];
  for (std::size_t i = 0; i < profile_size; i += lanes.size()) {
    for (std::size_t j = 0; j < lanes.size(); ++j) lanes[j] += vector[i + j] * profile[i + j];
  }
  return std::accumulate(lanes.begin(), lanes.end(), own[label]);
}

float Weights::flat_sum(std::span<const Term> terms) const {
  float sum = 0;
  for (const Term& term : terms) sum += own[term.feature] * term.amount;
  return sum;
}

float Model::cost_of(const formats::Format& format) const {
  const auto found = std::ranges::lower_bound(formats, format.id(), {}, &FormatWeight::id);
  return found != formats.end() && found->id == format.id() ? found->weight : 0;
}

}  // namespace inferex::model
