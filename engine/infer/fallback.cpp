#include "engine/infer/fallback.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "engine/automata/elimination.h"
#include "engine/infer/search.h"
#include "engine/infer/validate.h"
#include "engine/lines/cover.h"
#include "engine/lines/header.h"
#include "engine/template/listing.h"
#include "engine/template/tokens.h"
#include "engine/text/errors.h"
#include "engine/text/limits.h"

namespace inferex {
namespace {

/// Each search for a header costs as much as the one that failed.
constexpr int max_header_searches = 3;

std::optional<Hypothesis> list_if_short(Lines lines, const std::stop_token& stop) {
  try {
    return list_of(lines, stop);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

std::optional<Template> search_without_rules(LineCheck lines, const std::stop_token& stop) {
  Evidence evidence{std::move(lines), LineCheck({}, false, stop)};
  Hypotheses found = search({.stop = stop}, evidence, 1);
  if (found.ranked.empty()) return std::nullopt;
  return std::move(found.ranked.front().shape);
}

/// The narrowest of a few plain runs that takes all the lines.
Part free_text(Lines lines, const std::stop_token& stop) {
  const LineCheck check(lines, true, stop);
  const std::uint32_t least = std::ranges::any_of(lines, &std::string_view::empty) ? 0 : 1;
  for (const CharSet& members : {chars::digit(), chars::word(), ~chars::space(), chars::dot()}) {
    const Regex run = run_of(members, least);
    if (Matcher matcher(run); check.passes(run, matcher)) return {run};
  }
  return {run_of(~CharSet(), least)};
}

/// With no cells, free text alone.
std::optional<Template> header_and_text(Lines lines, std::size_t cells,
                                        const std::stop_token& stop) {
  if (cells == 0) return Template{{free_text(lines, stop)}};
  std::vector<std::string_view> pieces(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    throw_if_cancelled(stop);
    pieces[i] = first_cells(lines[i], cells);
  }
  std::optional<Template> shape = search_without_rules(LineCheck(pieces, true, stop), stop);
  if (!shape || !shape->conditions.empty()) return std::nullopt;
  for (std::size_t i = 0; i < lines.size(); ++i) pieces[i] = lines[i].substr(pieces[i].size());
  shape->parts.push_back(free_text(pieces, stop));
  return shape;
}

}  // namespace

Hypothesis list_of(Lines lines, const std::stop_token& stop) {
  // More than the limit's worth would change nothing but the time until `listing` refuses.
  std::set<std::string_view> distinct;
  std::size_t bytes = 0;
  for (auto line = lines.begin(); line != lines.end() && bytes <= limits::listed_bytes; ++line) {
    throw_if_cancelled(stop);
    if (distinct.insert(*line).second) bytes += line->size() + 1;
  }
  std::vector<std::u32string> strings;
  add_sorted(strings, std::vector(distinct.begin(), distinct.end()));
  std::vector<Regex> literals(strings.size());
  std::ranges::transform(strings, literals.begin(), Regex::literal);
  return {listing(strings), {{{Regex::either(std::move(literals))}}}};
}

bool fall_back(const Request& request, const Evidence& evidence,
               const std::function<bool(const Hypothesis&)>& offer) {
  const std::stop_token& stop = request.stop;
  const std::optional<Hypothesis> samples = list_if_short(request.examples, stop);
  const auto offer_less_negatives = [&](std::optional<Template> shape) {
    if (!shape) return false;
    Matcher matcher(shape->regex());
    std::vector<std::string_view> matched;
    for (const std::string_view line : request.negatives) {
      throw_if_cancelled(stop);
      if (matcher.matches(line)) matched.push_back(line);
    }
    if (!matched.empty()) {
      using printing::printed_size;
      const std::optional<Hypothesis> excluded = list_if_short(matched, stop);
      if (!excluded || (samples && printed_size(samples->regex) < printed_size(excluded->regex))) {
        return false;
      }
      shape->conditions.push_back(Regex::negation(excluded->regex));
    }
    return offer({shape->regex(), *shape});
  };
  if ((!request.negatives.empty() || has_description(request)) &&
      offer_less_negatives(search_without_rules(evidence.examples, stop))) {
    return true;
  }
  std::size_t cells = shared_cells(request.examples, stop);
  for (int tries = 0; tries < max_header_searches && cells > 0; ++tries, cells /= 2) {
    if (offer_less_negatives(header_and_text(request.examples, cells, stop))) return true;
  }
  return offer_less_negatives(header_and_text(request.examples, 0, stop)) ||
         (samples && offer(*samples));
}

}  // namespace inferex
