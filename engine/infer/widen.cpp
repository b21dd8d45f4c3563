#include "engine/infer/widen.h"

#include <algorithm>
#include <utility>

#include "engine/infer/search.h"
#include "engine/infer/shortlist.h"
#include "engine/infer/validate.h"
#include "engine/lines/similar.h"
#include "engine/regex/properties.h"
#include "engine/template/fields.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

/// Enough of the samples, and of the file's lines that match already, to keep what they show.
constexpr std::size_t kept_lines = 200;

/// The lines of the file that it gains. None if it loses one, or gains one outside the outline:
/// then the search has found another regex, and no wider form of the first.
std::size_t lines_gained(const Regex& wide, const Regex& first, const Regex& outline,
                         const Request& request) {
  Matcher now(wide);
  Matcher before(first);
  Matcher similar(outline);
  std::size_t gained = 0;
  for (const std::string_view line : request.context) {
    throw_if_cancelled(request.stop);
    const bool matches = now.matches(line);
    if (matches == before.matches(line)) continue;
    if (!matches || !similar.matches(line)) return 0;
    ++gained;
  }
  return gained;
}

}  // namespace

void add_widened(const Request& request, const Evidence& evidence, Result& result) {
  if (request.context.empty() || has_description(request) || searches_every_line(request)) return;
  const Candidate& first = result.candidates.front();
  std::vector<std::string_view> lines;
  std::vector<Regex> outlines;
  for (const Parts& layout : layouts_of(first.hypothesis.shape)) {
    const Regex regex = regex_of(layout);
    std::ranges::copy(near_misses(regex, request.context, request.stop), std::back_inserter(lines));
    outlines.push_back(outline_of(regex));
  }
  Matcher matcher(language_of(first));
  std::erase_if(lines, [&](std::string_view line) {
    return matcher.matches(line) ||
           std::ranges::find(request.negatives, line) != request.negatives.end();
  });
  if (lines.empty()) return;
  LineSample matching(kept_lines);
  for (const std::string_view line : request.context) {
    throw_if_cancelled(request.stop);
    if (matcher.matches(line)) matching.add(line);
  }
  std::ranges::copy(matching.lines(), std::back_inserter(lines));
  std::ranges::copy(evidence.examples.core(kept_lines), std::back_inserter(lines));

  Evidence wider{LineCheck(lines, true, request.stop), evidence.negatives};
  const Hypotheses found = search(request, wider, 1);
  // A new exception means that a negative stands among the similar lines, so they are not wanted.
  if (found.ranked.empty() ||
      (is_boolean(found.ranked.front().regex) && !is_boolean(first.hypothesis.regex))) {
    return;
  }
  std::optional<Candidate> widened = prepare(found.ranked.front(), request, result.notes);
  if (!widened) return;
  const Regex language = language_of(*widened);
  if (Matcher wide(language); !evidence.admits(language, wide)) return;
  const std::size_t gained =
      lines_gained(language, language_of(first), Regex::either(std::move(outlines)), request);
  if (gained == 0) return;
  widened->difference = "also matches " + counted(gained, "similar line") + " in this file";
  widened->witness = witness_between(*widened, first);
  widened->hypothesis.probability = 0;
  const auto twin =
      std::find_if(result.candidates.begin() + 1, result.candidates.end(), [&](const auto& other) {
        const auto comparison = compare(language_of(other), language);
        return comparison && comparison->same();
      });
  if (twin != result.candidates.end()) {
    widened->hypothesis.probability = twin->hypothesis.probability;
    result.candidates.erase(twin);
  }
  result.widened = std::move(widened);
}

}  // namespace inferex
