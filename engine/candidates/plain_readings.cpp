#include "engine/candidates/plain_readings.h"

#include <algorithm>
#include <cstdint>

#include "engine/candidates/line_list.h"
#include "engine/candidates/parts.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

constexpr std::size_t max_listed_bytes = 500;

/// `\d{3}` becomes `\d+`, and `[a-z]{0,2}` becomes `[a-z]*`.
Regex with_open_counts(const Regex& regex) {
  const auto run = as_run(regex);
  if (!run) return map_children(regex, with_open_counts);
  if (run->members.size() == 1) return regex;
  return CharRun{run->members, std::min<std::uint32_t>(run->min, 1), Regex::unbounded}.regex();
}

}  // namespace

std::vector<Hypothesis> plain_readings(Relation relation, const Hypothesis& first,
                                       const Request& request) {
  const auto reading = [&](const Regex& regex) {
    return Hypothesis{.regex = regex, .cost = first.cost};
  };
  if (relation == Relation::stricter) {
    const auto list = list_of(request.examples, first.regex, max_listed_bytes, request.stop);
    if (!list) return {};
    return {reading(list->regex)};
  }
  if (is_boolean(first.regex)) return {};
  const CharRun any_text{chars::dot(), may_be_empty(first.regex) ? 0U : 1U, Regex::unbounded};
  return {reading(with_open_counts(first.regex)), reading(any_text.regex())};
}

}  // namespace inferex
