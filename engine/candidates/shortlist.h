// Turns hypotheses into candidates: tidied, printed, verified, and no two with one language.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/candidates/comparison.h"
#include "engine/candidates/evidence.h"
#include "engine/infer/infer.h"

namespace inferex {

/// What the printed pattern matches.
[[nodiscard]] const Regex& language_of(const Candidate& candidate);

/// Normalises and prints a hypothesis, but does not verify it. Nothing when it is unsafe to run or
/// the dialect cannot say it; for the latter, `notes` says why. `header` may name the groups.
[[nodiscard]] std::optional<Candidate> prepare(Hypothesis hypothesis, const Request& request,
                                               std::vector<std::string>& notes,
                                               std::u32string_view header = {});

[[nodiscard]] std::optional<Witness> witness_between(const Candidate& candidate,
                                                     const Candidate& first);

class Shortlist {
 public:
  Shortlist(const Request& request, const Evidence& evidence, std::vector<std::string>& notes)
      : request_(request), evidence_(evidence), notes_(notes) {}

  /// Hypotheses come best first. Returns whether this one was sound and printable.
  bool offer(const Hypothesis& hypothesis);

  /// Adds a plain stricter or looser reading if there is none. When the list is full, and long
  /// enough to spare one, it takes the place of the least likely.
  void complete_with(Relation relation);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::vector<Candidate> take();

 private:
  struct Entry {
    Candidate candidate;
    /// With the first candidate.
    Comparison comparison;
  };

  [[nodiscard]] std::size_t count_of(Relation relation) const;
  void drop_least_likely();
  [[nodiscard]] Entry* twin_of(const Regex& language, Matcher& matcher,
                               const Comparison& comparison);

  const Request& request_;
  const Evidence& evidence_;
  std::vector<std::string>& notes_;
  std::vector<Entry> entries_;
};

}  // namespace inferex
