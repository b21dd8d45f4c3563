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
#include "server/host/quoting.h"
#include "server/selection/samples.h"

namespace inferex::server {

/// Sorted, distinct and never null.
using Negatives = std::shared_ptr<const std::vector<std::string>>;

struct Style {
  Host host;
  bool anchors = true;
  bool named_groups = false;
  bool exactly = false;
  std::size_t top = 1;
  Quoting quoting;
  RunOn run_on = RunOn::values;

  bool every_line = false;
  std::vector<FieldEdit> field_edits;

  bool operator==(const Style&) const = default;
};

/// Lines of the document on which a choice and the first one disagree.
struct Disagreement {
  std::size_t count = 0;
  /// What the earliest of them holds.
  std::string example;
};

struct Choice {
  enum class Kind { ranked, without_odd_line, widened, in_file, every_line };

  Kind kind = Kind::ranked;
  Candidate candidate;
  /// As the language writes it on its own.
  std::string literal;
  /// As it is written at its target.
  std::string written;
  /// Lines of the document, if it was surveyed.
  std::optional<std::size_t> match_count;
  std::vector<protocol::Range> matches;
  Disagreement gained;
  Disagreement lost;
};

struct Answer {
  std::shared_ptr<const Samples> samples;
  /// The memory that the samples take.
  std::size_t sample_bytes = 0;
  Negatives negatives;
  /// Those of the document that the samples came from, if that is another, and the answers of "no".
  /// May be null.
  Negatives brought_negatives;
  Style style;
  /// Empty when there is no regex; the first note then says why.
  std::vector<Choice> choices;
  std::vector<std::string> notes;
  /// Of the first choice.
  std::vector<Explanation> explanation;
  std::vector<CapturedField> fields;
  std::string exported;
  std::vector<std::string> export_notes;
  /// How many of the last samples are answers of "yes".
  std::size_t confirmed = 0;
  /// The string to ask the user about, if one was wanted and any would help.
  std::optional<std::string> to_ask;
  /// Where its regex goes, and whether that is among other text.
  std::size_t line = 0;
  bool shares_line = false;
};

/// The place for a regex: it replaces the range, between such things as a line break and a
/// comment's markers.
struct Target {
  protocol::Range range;
  std::string prefix;
  std::string suffix;
  /// The regex that is there now, if any.
  std::string current;
  /// If set, the document has no safe place for it. This says why, and the edits change nothing.
  std::string refusal;

  [[nodiscard]] bool holds(const Choice& choice) const { return choice.written == current; }
  [[nodiscard]] protocol::TextEdit edit_for(const Choice& choice) const {
    return {range, refusal.empty() ? prefix + choice.written + suffix : ""};
  }
};

struct Proposal {
  std::shared_ptr<const Answer> answer;
  Target target;
};

}  // namespace inferex::server
