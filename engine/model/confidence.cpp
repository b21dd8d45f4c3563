#include "engine/model/confidence.h"

#include <cmath>

namespace inferex::full {

std::array<Term, 4> confidence_terms(const Workspace& workspace, std::span<const Path> best) {
  double mass = 0;
  for (const Path& path : best) mass += std::exp(best[0].cost - path.cost);
  float fields = 0;
  float irregular = 0;
  for (const FactorId id : best[0].factors) {
    const Factor& factor = workspace.factor(id);
    fields += std::holds_alternative<Literal>(factor.shape) ? 0 : 1;
    irregular += factor.optional || std::holds_alternative<Group>(factor.shape) ? 1 : 0;
  }
  const auto term = [](int index, float times) {
    return Term{Cell(Table::calibration, index).index, times};
  };
  return {term(0, 1), term(1, static_cast<float>(-std::log(mass))), term(2, std::log1p(fields)),
          term(3, std::log1p(irregular))};
}

double chance_of_being_right(const Workspace& workspace, std::span<const Path> best) {
  Price log_odds = workspace.new_price();
  for (const Term& term : confidence_terms(workspace, best)) log_odds.add_term(term);
  return 1 / (1 + std::exp(-log_odds.total()));
}

}  // namespace inferex::full
