// A best-first search over repairs, guided by how far each term is from fitting the samples.
#include "engine/english/samples/reconcile.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <unordered_set>

#include "engine/english/samples/fit.h"
#include "engine/english/samples/repairs.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

/// The repairs that a term is expected to need cost this much for each unit of misfit.
constexpr double misfit_cost = 5;
/// No reading is kept that costs this much more than the description's best.
constexpr double dearest = 16;
/// Once something fits, the search goes on only among readings that cost this little more.
constexpr double parse_slack = 4;
constexpr double repair_slack = 1.5;
/// The budget is in characters read; setting up a regex counts as this many.
constexpr std::size_t work_per_regex = 100;
constexpr std::size_t most_work = 500'000;

class Reconciler {
 public:
  Reconciler(Terms& terms, Denoter& denoter, const Query& query)
      : denoter_(denoter), query_(query), repairs_(terms, denoter, query) {}

  std::vector<Reading> run(const std::vector<Reading>& readings) && {
    ceiling_ = readings.front().cost + dearest;
    for (const Reading& reading : readings) consider(reading, std::numeric_limits<double>::max());
    while (!open_.empty() && work_ < most_work) {
      const Misfit misfit = open_.top();
      open_.pop();
      repair(misfit);
    }
    sort_by_cost(fitting_);
    return std::move(fitting_);
  }

 private:
  struct Misfit {
    Reading reading;
    Fit fit;

    [[nodiscard]] double estimate() const { return reading.cost + misfit_cost * fit.misfit; }
    bool operator<(const Misfit& other) const { return estimate() > other.estimate(); }
  };

  void repair(const Misfit& broken) {
    const Reading& reading = broken.reading;
    if (reading.cost + 1 > ceiling_) return;
    const std::vector<Repair> all = repairs_.repairs_of(reading.term, broken.fit.matches_examples);
    work_ += all.size();
    for (const auto& [term, cost] : all) {
      if (reading.cost + cost > ceiling_) break;
      consider({term, denoter_.regex_of(term), reading.cost + cost, reading.parse},
               broken.fit.misfit);
    }
  }

  // A repair is followed up only if it fits better than `worst`.
  void consider(Reading reading, double worst) {
    throw_if_cancelled(query_.stop);
    if (work_ >= most_work || reading.cost > ceiling_ ||
        !seen_.insert(reading.regex.hash()).second) {
      return;
    }
    const Fit fit = fit_of(reading.regex, query_, worst);
    work_ += work_per_regex + fit.work;
    if (fit.misfit > 0) {
      if (fit.misfit < worst) open_.push({std::move(reading), fit});
      return;
    }
    const bool is_repair = worst != std::numeric_limits<double>::max();
    ceiling_ = std::min(ceiling_, reading.cost + (is_repair ? repair_slack : parse_slack));
    reading.cost += fit.cost;
    fitting_.push_back(std::move(reading));
  }

  Denoter& denoter_;
  const Query& query_;
  Repairs repairs_;
  std::priority_queue<Misfit> open_;
  std::unordered_set<std::size_t> seen_;
  std::vector<Reading> fitting_;
  double ceiling_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Reading> reconcile(const std::vector<Reading>& readings, Terms& terms, Denoter& denoter,
                               const Query& query) {
  if (readings.empty()) return {};
  return Reconciler(terms, denoter, query).run(readings);
}

}  // namespace inferex::english
