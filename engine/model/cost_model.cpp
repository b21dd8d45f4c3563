#include "engine/model/cost_model.h"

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
#include "engine/model/weights.inc"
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

Ledger::Entry Ledger::append(Entry sum, Term term) {
  links_.push_back({sum, no_terms, term});
  return static_cast<Entry>(links_.size() - 1);
}

Ledger::Entry Ledger::append_all(Entry sum, Entry more) {
  if (more == no_terms) return sum;
  links_.push_back({sum, more, {}});
  return static_cast<Entry>(links_.size() - 1);
}

void Ledger::collect(Entry sum, std::vector<Term>& terms) const {
  for (; sum != no_terms; sum = links_[sum].previous) {
    if (links_[sum].more == no_terms) terms.push_back(links_[sum].term);
    collect(links_[sum].more, terms);
  }
}

}  // namespace inferex::full
