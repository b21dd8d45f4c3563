#include "engine/rewrite/features.h"

#include <cmath>

namespace inferex::rewriting {

const Weights& fitted_weights() {
  static const Weights weights = [] {
    Weights all{};
    for (const WeightRow& row : weight_rows()) {
      for (std::size_t i = 0; i < row.weights.size(); ++i)
        all[i / variants][index_of(row.feature + i % variants)] =
            static_cast<float>(row.weights[i]) / 100;
    }
    return all;
  }();
  return weights;
}

ByFeature prices_under(const Circumstances& circumstances, const Weights& weights) {
  ByFeature prices;
  for (std::size_t i = 0; i < feature_count; ++i) {
    float price = priors[i / variants].prices[i % variants];
    for (std::size_t k = 0; k < weights.size(); ++k)
      price += circumstances.degrees[k] * weights[k][i];
    prices[i] = std::max(price, 0.0F);
  }
  return prices;
}

void Account::pay_for_lines(Feature feature, std::size_t count, std::size_t of) {
  if (count == 0) return;
  pay(feature);
  pay(feature + 1, std::log(static_cast<float>(count + 1)));
  pay(feature + 2, static_cast<float>(count) / static_cast<float>(of));
}

}  // namespace inferex::rewriting
