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

/// The other lines of the file, by whether the first candidate matches them.
struct Context {
  std::vector<std::string_view> matched;
  std::vector<std::string_view> missed;
};

Context divided_by(const Regex& first, const Request& request) {
  const std::vector<char> verdicts = verdicts_on(request.context, first, request.stop);
  Context context;
  for (std::size_t i = 0; i < verdicts.size(); ++i)
    (verdicts[i] != 0 ? context.matched : context.missed).push_back(request.context[i]);
  return context;
}

/// The lines of the file that it gains. None if it loses one, or gains one outside the outline:
/// then the search has found another regex, and no wider form of the first.
std::size_t lines_gained(const Regex& wide, const Regex& outline, const Context& context,
                         const std::stop_token& stop) {
  const auto count = [&](Lines lines, const Regex& regex) {
    return static_cast<std::size_t>(std::ranges::count(verdicts_on(lines, regex, stop), 1));
  };
  const std::size_t gained = count(context.missed, wide);
  const bool is_wider = gained > 0 && count(context.matched, wide) == context.matched.size() &&
                        count(context.missed, Regex::both({wide, outline})) == gained;
  return is_wider ? gained : 0;
}

}  // namespace

void add_widened(const Request& request, const Evidence& evidence, Result& result) {
  if (request.context.empty() || has_description(request) || searches_every_line(request)) return;
  const Candidate& first = result.candidates.front();
  const Context context = divided_by(language_of(first), request);
  std::vector<std::string_view> lines;
  std::vector<Regex> outlines;
  for (const Parts& layout : layouts_of(first.hypothesis.shape)) {
    const Regex regex = regex_of(layout);
    std::ranges::copy(near_misses(regex, context.missed, request.stop), std::back_inserter(lines));
    outlines.push_back(outline_of(regex));
  }
  std::erase_if(lines, [&](std::string_view line) {
    return std::ranges::find(request.negatives, line) != request.negatives.end();
  });
  if (lines.empty()) return;
  LineSample matching(kept_lines);
  for (const std::string_view line : context.matched) {
    throw_if_cancelled(request.stop);
    matching.add(line);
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
      lines_gained(language, Regex::either(std::move(outlines)), context, request.stop);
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
