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

}  // namespace inferex
