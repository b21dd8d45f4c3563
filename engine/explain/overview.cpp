#include "engine/explain/overview.h"

#include <algorithm>

#include "engine/explain/examples.h"
#include "engine/explain/known.h"
#include "engine/explain/parts.h"
#include "engine/explain/problems.h"
#include "engine/text/utf8.h"

namespace inferex {

std::string RegexProblem::Input::text() const {
  std::u32string all = prefix;
  for (std::size_t i = 0; i < times; ++i) all += pump;
  return encode_utf8(all + suffix);
}

Overview overview_of(const source::Source& source, source::Extent extent) {
  const std::vector<KnownStretch> known = known_stretches(source);
  Overview overview{.flags = flags_in_words(source),
                    .parts = parts_of(source, known),
                    .problems = slips_in(source, extent)};
  if (!known.empty() && known[0].is_whole) overview.format = known[0].format->name();
  if (source.refusal() == nullptr) {
    try {
      source::Runner runner(source, extent);
      overview.examples = examples_of(source, extent, runner, known);
      for (RegexProblem& problem : overview.problems) {
        if (problem.input &&
            (runner.is_slow(problem.input->text()) || !runner.matches(problem.input->text())))
          problem.input.reset();
      }
      if (auto slow = slowness_of(source, extent, runner))
        overview.problems.push_back(std::move(*slow));
    } catch (const InputError&) {  // What cannot be run is still explained.
      return overview;
    }
    const bool is_misquoted =
        std::ranges::count(overview.problems, "quoting", &RegexProblem::kind) > 0;
    if (auto never =
            overview.examples.empty() && !is_misquoted ? never_matching(source) : std::nullopt)
      overview.problems.push_back(std::move(*never));
  }
  return overview;
}

}  // namespace inferex
