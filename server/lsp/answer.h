// What one inference in a document gave. Answers are immutable, and shared between threads.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/infer/infer.h"
#include "protocol/position.h"
#include "server/host/literal.h"
#include "server/selection/samples.h"

namespace inferex::server {

/// Sorted, distinct and never null.
using Negatives = std::shared_ptr<const std::vector<std::string>>;

struct Style {
  Host host;
  bool anchors = true;
  bool named_groups = false;
  std::size_t top = 1;

  bool operator==(const Style&) const = default;
};

struct Choice {
  enum class Kind { ranked, without_odd_line, widened };

  Kind kind = Kind::ranked;
  Candidate candidate;
  std::string literal;
  /// Lines of the document, if it was surveyed.
  std::optional<std::size_t> match_count;
  std::vector<protocol::Range> matches;
};

struct Answer {
  std::shared_ptr<const Samples> samples;
  /// The memory that the samples take.
  std::size_t sample_bytes = 0;
  Negatives negatives;
  Style style;
  /// Empty when there is no regex; the first note then says why.
  std::vector<Choice> choices;
  std::vector<std::string> notes;
  /// Of the first choice.
  std::vector<Explanation> explanation;
  /// Where its regex goes, and whether that is among other text.
  std::size_t line = 0;
  bool shares_line = false;
};

/// The place for a regex: it replaces the range, after a prefix such as a line break.
struct Target {
  protocol::Range range;
  std::string prefix;
  /// The regex that is there now, if any.
  std::string current_literal;

  [[nodiscard]] protocol::TextEdit edit_for(const Choice& choice) const {
    return {range, prefix + choice.literal};
  }
};

struct Proposal {
  std::shared_ptr<const Answer> answer;
  Target target;
};

}  // namespace inferex::server
