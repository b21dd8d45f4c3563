#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/english/interpret.h"

namespace inferex::english {

/// How a regex agrees with the samples.
struct Fit {
  /// 0 if it matches every sample and no negative. A sample counts less the later it fails.
  double misfit = 0;
  bool matches_samples = true;
  /// The negatives that it matches.
  std::vector<std::u32string_view> matched;
  /// -ln of the chance of a character of a sample, on average, if each is any that the regex
  /// allows.
  double surprise = 0;
  /// Characters read. Setting up counts as some.
  std::size_t work = 100;
};

/// Stops early once the misfit passes `worst`.
[[nodiscard]] Fit fit_of(const Regex& regex, const Query& query, double worst);

/// Without the last lines, from the first that looks like the answer to a question: a sample with
/// one place changed.
[[nodiscard]] Query before_answers(Query query);

/// Says where the regex and the samples first part, if they do.
[[nodiscard]] std::optional<std::string> disagreement(const Regex& regex, const Query& query);

/// Rules out by name the negatives that were matched, so that the regex keeps its meaning.
[[nodiscard]] Regex excluding(const Regex& regex, const Fit& fit);

}  // namespace inferex::english
