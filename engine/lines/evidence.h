// Checks regexes against every sample and negative, in as few passes over them as it can.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/lines/sample.h"
#include "engine/regex/regex.h"

namespace inferex {

/// Some of the lines that the matcher of that regex misses, in order: all of them, up to `most`
/// from each half of the lines.
[[nodiscard]] std::vector<std::string_view> unmatched(Lines lines, const Regex& regex,
                                                      Matcher& matcher, std::size_t most,
                                                      const std::stop_token& stop);

/// For each line, 1 if the regex matches it, or else 0.
[[nodiscard]] std::vector<char> verdicts_on(Lines lines, const Regex& regex,
                                            const std::stop_token& stop);

/// Lines that a regex must all match, or must all reject. A regex is tried on a small probe first,
/// so most wrong ones cost no pass. A pass moves the lines that it misses into the probe, and after
/// that any regex that is at least as safe on the others needs only the probe.
class LineCheck {
 public:
  LineCheck(Lines lines, bool must_match, std::stop_token stop);

  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  /// All the lines if there are at most `count`, or else that many varied ones.
  [[nodiscard]] std::vector<std::string_view> core(std::size_t count) const;
  /// Some of the lines that the regex gets wrong. It is empty only when there are none.
  [[nodiscard]] LineSample misses(const Regex& regex, Matcher& matcher);
  [[nodiscard]] bool passes(const Regex& regex, Matcher& matcher) const;

 private:
  [[nodiscard]] bool is_wrong(std::string_view line, Matcher& matcher) const;
  [[nodiscard]] bool probe_suffices(const Regex& regex) const;

  Lines lines_;
  bool must_match_;
  std::stop_token stop_;
  /// Comparisons of languages say nothing about such lines.
  bool has_line_feed_ = false;
  bool is_plain_ascii_ = false;
  LineSample sample_;
  std::vector<std::string_view> probe_;
  /// Right on every line outside the probe.
  std::optional<Regex> proven_;
};

struct Evidence {
  LineCheck examples;
  LineCheck negatives;

  /// Whether it matches every example and no negative.
  [[nodiscard]] bool admits(const Regex& regex, Matcher& matcher) const {
    return negatives.passes(regex, matcher) && examples.passes(regex, matcher);
  }
};

}  // namespace inferex
