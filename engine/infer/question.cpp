#include "engine/infer/question.h"

#include "engine/automata/comparison.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {

std::optional<std::string> choose_question(std::span<const Hypothesis> ranked, Lines /*samples*/,
                                           Lines /*negatives*/, Lines /*file*/,
                                           const std::stop_token& stop) {
  for (const Hypothesis& alternative : ranked.subspan(1)) {
    throw_if_cancelled(stop);
    const std::optional<Comparison> comparison = compare(alternative.regex, ranked.front().regex);
    if (!comparison || comparison->same()) continue;
    return encode_utf8(comparison->gained ? *comparison->gained : *comparison->lost);
  }
  return std::nullopt;
}

}  // namespace inferex
