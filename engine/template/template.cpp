#include "engine/template/template.h"

#include <utility>

namespace inferex {

Regex Template::regex() const {
  std::vector<Regex> all = conditions;
  all.push_back(regex_of(parts));
  return Regex::both(std::move(all));
}

Regex regex_of(std::span<const Part> parts) {
  std::vector<Regex> factors;
  factors.reserve(parts.size());
  for (const Part& part : parts) factors.push_back(part.regex);
  return Regex::concat(std::move(factors));
}

Part joined(std::span<const Part> parts) {
  Part whole{regex_of(parts)};
  for (const Part& part : parts) {
    if (whole.values.size() < part.values.size()) whole.values.resize(part.values.size());
  }
  for (const Part& part : parts) {
    for (std::size_t i = 0; i < whole.values.size(); ++i) {
      whole.values[i] += i < part.values.size() ? part.values[i] : part.regex.text();
    }
  }
  return whole;
}

}  // namespace inferex
