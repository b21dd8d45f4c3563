#include "engine/english/reading.h"

#include <algorithm>
#include <cmath>

namespace inferex::english {

std::vector<Reading> readings_of(const Chart& chart, Denoter& denoter) {
  std::vector<Reading> readings;
  for (const Derivation& parse : chart.parses()) {
    Regex regex = denoter.regex_of(parse.term);
    if (regex.kind() == Regex::Kind::nothing) continue;
    const auto twin = std::find_if(readings.begin(), readings.end(),
                                   [&](const Reading& other) { return other.regex == regex; });
    if (twin == readings.end()) {
      readings.push_back({parse.term, std::move(regex), -parse.score, &parse});
    } else {
      twin->cost -= std::log1p(std::exp(twin->cost + parse.score));
    }
  }
  sort_by_cost(readings);
  return readings;
}

void sort_by_cost(std::vector<Reading>& readings) {
  std::stable_sort(readings.begin(), readings.end(),
                   [](const Reading& a, const Reading& b) { return a.cost < b.cost; });
}

}  // namespace inferex::english
