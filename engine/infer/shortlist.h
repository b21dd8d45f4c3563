// Turns hypotheses into candidates: tidied, printed, verified, and no two with one language.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/automata/comparison.h"
#include "engine/automata/matcher.h"
#include "engine/infer/infer.h"
#include "engine/lines/evidence.h"

namespace inferex {

/// Normalises and prints a hypothesis, but does not verify it. Nothing when it is unsafe to run or
/// the dialect cannot say it; for the latter, `notes` says why.
[[nodiscard]] std::optional<Candidate> prepare(Hypothesis hypothesis, const Request& request,
                                               std::vector<std::string>& notes);

[[nodiscard]] std::optional<Witness> witness_between(const Candidate& candidate,
                                                     const Candidate& first);

class Shortlist {
 public:
  Shortlist(const Request& request, const Evidence& evidence, std::vector<std::string>& notes)
      : request_(request), evidence_(evidence), notes_(notes) {}

  /// Hypotheses come best first. Returns whether this one was sound and printable.
  bool offer(const Hypothesis& hypothesis);

  /// Whether it holds `top` candidates and, if that leaves one to spare, a stricter and a looser
  /// one.
  [[nodiscard]] bool is_complete() const;
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// At most `top`. The only stricter one, or looser one, is the last to be left out.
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
