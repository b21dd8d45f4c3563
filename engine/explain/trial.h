// Tries a typed regex on lines: whether each matches, what its groups take, or where it fails.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/automata/matcher.h"
#include "engine/source/run.h"

namespace inferex {

struct Outcome {
  enum class Verdict : std::uint8_t { match, no_match, gave_up };
  Verdict verdict = Verdict::no_match;
  /// Unset if a match took too long to place.
  std::optional<source::Match> match;
  /// For a line that does not match: the text that the best attempt took, and the part of the regex
  /// that failed next.
  source::Span taken;
  source::Span expected;
  /// Why it does not match, or why there is no answer: `after "2024-", wants a digit but finds "x"`
  std::string reason;
};

class Trial {
 public:
  /// The source must outlive it. Throws InputError if the engine refuses the regex.
  Trial(const source::Source& source, source::Extent extent);

  /// Without `details`, only the verdict is found.
  [[nodiscard]] Outcome run(std::string_view line, bool details = true);

 private:
  [[nodiscard]] Outcome failure(std::string_view line);
  [[nodiscard]] Outcome past_limit(std::string_view line);

  const source::Source& source_;
  source::Extent extent_;
  source::Runner runner_;
  /// Made for the first line that backtracks too far.
  std::optional<Matcher> automaton_;
  bool is_exact_ = false;
};

}  // namespace inferex
