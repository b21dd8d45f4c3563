#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/english/interpret.h"

namespace inferex::english {

/// How a regex agrees with the samples.
struct Fit {
  /// 0 if it matches every example and no negative. An example counts less the later it fails.
  double misfit = 0;
  bool matches_examples = true;
  /// A share of -ln of the chance of an example, if each next character is any that the regex
  /// allows.
  double cost = 0;
  /// Characters read.
  std::size_t work = 0;
};

/// Stops early once the misfit passes `worst`.
[[nodiscard]] Fit fit_of(const Regex& regex, const Query& query, double worst);

/// Says where the regex and the samples first part, if they do.
[[nodiscard]] std::optional<std::string> disagreement(const Regex& regex, const Query& query);

}  // namespace inferex::english
