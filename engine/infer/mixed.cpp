#include "engine/infer/mixed.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/explain/wording.h"
#include "engine/infer/shortlist.h"
#include "engine/template/fields.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

struct FormatUse {
  std::size_t count = 0;
  std::string_view least_line;
};

/// A line counts for the first format that matches it.
std::vector<FormatUse> uses_of(const std::vector<Parts>& layouts, const Request& request) {
  std::vector<Matcher> matchers;
  for (std::size_t i = 0; i + 1 < layouts.size(); ++i) matchers.emplace_back(regex_of(layouts[i]));
  std::vector<FormatUse> uses(layouts.size());
  for (const std::string_view line : request.examples) {
    throw_if_cancelled(request.stop);
    std::size_t i = 0;
    while (i < matchers.size() && !matchers[i].matches(line)) ++i;
    if (uses[i].count++ == 0 || line < uses[i].least_line) uses[i].least_line = line;
  }
  return uses;
}

std::string note_on(const std::vector<FormatUse>& uses) {
  std::vector<std::string> shares;
  for (const FormatUse& use : uses) {
    if (use.count == 0) continue;
    shares.push_back(counted(use.count, "line") + " like " + excerpt(use.least_line));
  }
  return "The samples have " + counted(shares.size(), "format") + ": " + listed(shares, "and") +
         ".";
}

}  // namespace

void report_formats(const Request& request, Result& result) {
  if (request.examples.empty()) return;
  for (Candidate& candidate : result.candidates) {
    const std::vector<Parts> layouts = layouts_of(candidate.hypothesis.shape);
    if (layouts.size() < 2) continue;
    const std::vector<FormatUse> uses = uses_of(layouts, request);
    for (const FormatUse& use : uses) candidate.format_counts.push_back(use.count);
    const bool is_mixed = uses.front().count < request.examples.size();
    if (&candidate == &result.candidates.front() && is_mixed) {
      result.notes.push_back(note_on(uses));
    }
  }
}

}  // namespace inferex
