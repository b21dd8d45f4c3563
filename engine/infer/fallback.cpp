#include "engine/infer/fallback.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "engine/automata/elimination.h"
#include "engine/infer/search.h"
#include "engine/infer/validate.h"
#include "engine/lines/cover.h"
#include "engine/lines/grouping/header.h"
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

/// A header, and how many of its cells every line has.
std::pair<grouping::Header, std::size_t> shared_header(Lines lines, const std::stop_token& stop) {
  constexpr std::size_t voters = 400;
  LineSample sample(voters);
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    sample.add(line);
  }
  const std::vector<grouping::Header> headers = grouping::Header::learn(sample.lines());
  if (headers.empty()) return {};
  std::size_t shared = headers[0].columns().size();
  std::vector<std::string_view> cells;
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    if (!headers[0].cut(line, cells)) return {};
    shared = std::min(shared, cells.size());
  }
  return {headers[0], shared};
}

/// The first `count` cells of the header, and then free text.
std::optional<Template> header_and_text(Lines lines, const grouping::Header& header,
                                        std::size_t count, const std::stop_token& stop) {
  std::vector<std::string_view> pieces(lines.size());
  std::vector<std::string_view> cells;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    throw_if_cancelled(stop);
    if (!header.cut(lines[i], cells)) return std::nullopt;
    const auto end = static_cast<std::size_t>(cells[count - 1].data() - lines[i].data()) +
                     cells[count - 1].size();
    pieces[i] = lines[i].substr(0, lines[i].find_first_not_of(' ', end + 1));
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
  auto [header, cells] = shared_header(request.examples, stop);
  for (int tries = 0; tries < max_header_searches && cells > 0; ++tries, cells /= 2) {
    if (offer_less_negatives(header_and_text(request.examples, header, cells, stop))) return true;
  }
  return offer_less_negatives(Template{{free_text(request.examples, stop)}}) ||
         (samples && offer(*samples));
}

}  // namespace inferex
