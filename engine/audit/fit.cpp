#include "engine/audit/fit.h"

#include <utility>

#include "engine/automata/comparison.h"
#include "engine/infer/infer.h"
#include "engine/lines/grouping/sketch.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/text/errors.h"

namespace inferex {
namespace {

/// Enough to tell a closed set of words from an open one.
constexpr std::size_t first_lines = 24;
constexpr std::size_t lines_per_round = 8;
/// Each round widens some value, which can happen only a few times to each.
constexpr int max_sketches = 40;
/// Lines that are tried before all the others, so that a sketch that is too narrow costs no pass.
constexpr std::size_t probe_lines = 2'000;

/// Adds a few that the matcher misses, trying `count` lines at even distances.
bool add_misses(Lines lines, std::size_t count, Matcher& matcher,
                std::vector<std::string_view>& sample, const std::stop_token& stop) {
  std::size_t added = 0;
  const std::size_t step = std::max<std::size_t>(1, lines.size() / count);
  for (std::size_t i = 0; i < lines.size() && added < lines_per_round; i += step) {
    throw_if_cancelled(stop);
    if (matcher.matches(lines[i])) continue;
    sample.push_back(lines[i]);
    ++added;
  }
  return added > 0;
}

}  // namespace

std::optional<Fit> fit_by_sketch(Lines lines, const grouping::Group& group,
                                 const grouping::Grouping& grouping, PrintOptions options,
                                 const std::stop_token& stop) {
  std::vector<std::string_view> sample;
  const std::size_t count = std::min(lines.size(), first_lines);
  for (std::size_t i = 0; i < count; ++i) sample.push_back(lines[i * lines.size() / count]);
  try {
    for (int round = 0; round <= max_sketches; ++round) {
      const Regex regex = round < max_sketches
                              ? normal_form(grouping::sketch(sample, group, grouping))
                              : run_of(~CharSet(), 0);
      for (const std::string_view line : sample) options.hazards.scan(line);
      options.samples = sample;
      Pattern pattern = print(regex, options);
      // They are about lines that may come, and would be the same for hundreds of formats.
      pattern.notes.clear();
      const Regex language = pattern.meaning.value_or(regex);
      Matcher matcher(language);
      if (lines.size() > probe_lines && add_misses(lines, probe_lines, matcher, sample, stop))
        continue;
      if (!add_misses(lines, lines.size(), matcher, sample, stop))
        return Fit{std::move(pattern), language, std::move(matcher)};
    }
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Fit> fit_by_search(Lines lines, Lines negatives, const PrintOptions& options,
                                 const std::stop_token& stop) {
  Result result =
      infer({.examples = lines, .negatives = negatives, .top = 1, .print = options, .stop = stop});
  // Only a fallback has no probability.
  if (result.candidates.empty() || result.candidates[0].hypothesis.probability == 0)
    return std::nullopt;
  Candidate& best = result.candidates[0];
  if (is_boolean(best.hypothesis.regex)) return std::nullopt;
  const Parts& parts = best.hypothesis.shape.parts;
  const Regex language = language_of(best);
  return Fit{std::move(best.pattern), language, Matcher(language),
             parts.size() == 1 ? parts[0].format : nullptr};
}

}  // namespace inferex
