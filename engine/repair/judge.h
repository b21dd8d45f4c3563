// Says whether a typed regex matches a line, as its own engine would.
#pragma once

#include <optional>
#include <string_view>

#include "engine/repair/repair.h"
#include "engine/source/run.h"

namespace inferex::repair {

class Judge {
 public:
  /// The source must outlive it. Throws InputError if it cannot be run.
  Judge(const source::Source& source, Fit fit)
      : runner_(source, fit == Fit::whole ? source::Extent::whole : source::Extent::search),
        fit_(fit) {}

  /// Nothing if the regex takes too many steps on the line.
  [[nodiscard]] std::optional<bool> matches(std::string_view line) {
    try {
      if (fit_ != Fit::prefix) return runner_.matches(line);
      const auto match = runner_.match(line);
      return match && match->span.start == 0;
    } catch (const LimitError&) {
      return std::nullopt;
    }
  }

  /// What each group takes from the line. Nothing if it does not match, or takes too many steps.
  [[nodiscard]] std::optional<std::vector<std::optional<source::Span>>> groups(
      std::string_view line) {
    try {
      auto match = runner_.match(line);
      return match ? std::optional(std::move(match->groups)) : std::nullopt;
    } catch (const LimitError&) {
      return std::nullopt;
    }
  }

  void limit_steps(std::uint32_t steps) { runner_.limit_steps(steps); }

 private:
  source::Runner runner_;
  Fit fit_;
};

}  // namespace inferex::repair
