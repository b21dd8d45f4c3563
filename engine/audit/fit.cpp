#include "engine/audit/fit.h"

#include <algorithm>
#include <utility>

#include "engine/infer/infer.h"
#include "engine/lines/evidence.h"
#include "engine/lines/grouping/sketch.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/text/parallel.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// Enough to tell a closed set of words from an open one.
constexpr std::size_t first_lines = 24;
constexpr std::size_t lines_per_round = 8;
/// Each round widens some value, which can happen only a few times to each.
constexpr int max_sketches = 40;
/// Lines that are tried before all the others, so that a sketch that is too narrow costs no pass.
constexpr std::size_t probe_lines = 2'000;

/// A list of more words reads worse than a class.
constexpr std::size_t max_listed_words = 12;
/// Words that come less often than this, on average, are an open set.
constexpr std::size_t copies_of_listed_word = 3;

std::optional<FormatRegex> printed(const Regex& regex, Lines sample, PrintOptions options) {
  for (const std::string_view line : sample) options.hazards.scan(line);
  options.samples = sample;
  try {
    Pattern pattern = print(regex, options);
    const Regex language = pattern.meaning.value_or(regex);
    return FormatRegex{std::move(pattern), language, Matcher(language)};
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<FormatRegex> fit_by_sketch(Lines lines, const grouping::Group& group,
                                         const grouping::Grouping& grouping,
                                         const PrintOptions& options, const std::stop_token& stop) {
  std::vector<std::string_view> sample = evenly_spaced(lines, first_lines);
  const std::vector<std::string_view> probe = evenly_spaced(lines, probe_lines);
  for (int round = 0; round <= max_sketches; ++round) {
    std::optional<FormatRegex> fit =
        printed(round < max_sketches ? normal_form(grouping::sketch(sample, group, grouping))
                                     : run_of(~CharSet(), 0),
                sample, options);
    if (!fit) break;
    auto missed = unmatched(probe, fit->language, fit->matcher, lines_per_round, stop);
    if (missed.empty() && probe.size() < lines.size())
      missed = unmatched(lines, fit->language, fit->matcher, lines_per_round, stop);
    if (missed.empty()) return fit;
    sample.insert(sample.end(), missed.begin(), missed.end());
  }
  return std::nullopt;
}

std::optional<FormatRegex> fit_by_list(Lines lines, const PrintOptions& options) {
  std::vector<std::string_view> words;
  for (const std::string_view line : lines) {
    if (std::ranges::find(words, line) != words.end()) continue;
    if (words.size() == max_listed_words || grouping::has_any(line, grouping::is_digit))
      return std::nullopt;
    words.push_back(line);
  }
  if (words.size() > 1 && words.size() * copies_of_listed_word > lines.size()) return std::nullopt;
  // A word that comes once shows that others may come.
  const auto is_lone = [&](std::string_view word) { return std::ranges::count(lines, word) == 1; };
  if (words.size() > 1 && std::ranges::any_of(words, is_lone)) return std::nullopt;
  std::ranges::sort(words);
  std::vector<Regex> literals(words.size());
  std::ranges::transform(words, literals.begin(),
                         [](auto word) { return Regex::literal(decode_utf8(word)); });
  std::optional<FormatRegex> fit = printed(Regex::either(std::move(literals)), words, options);
  return fit && fit->matcher.first_miss(words) == words.size() ? std::move(fit) : std::nullopt;
}

std::optional<FormatRegex> fit_by_search(Lines lines, Lines negatives, const PrintOptions& options,
                                         const std::stop_token& stop) {
  // Inference passes over its lines several times, and a check only once.
  if (lines.size() >= lines_worth_a_thread) {
    std::optional<FormatRegex> fit =
        fit_by_search(evenly_spaced(lines, probe_lines), negatives, options, stop);
    if (fit && unmatched(lines, fit->language, fit->matcher, 1, stop).empty()) return fit;
  }
  Result result =
      infer({.examples = lines, .negatives = negatives, .top = 1, .print = options, .stop = stop});
  // Only a fallback has no probability.
  if (result.candidates.empty() || result.candidates[0].hypothesis.probability == 0)
    return std::nullopt;
  Candidate& best = result.candidates[0];
  if (is_boolean(best.hypothesis.regex)) return std::nullopt;
  const Parts& parts = best.hypothesis.shape.parts;
  const Regex language = language_of(best);
  return FormatRegex{std::move(best.pattern), language, Matcher(language),
                     parts.size() == 1 ? parts[0].format : nullptr};
}

}  // namespace inferex
