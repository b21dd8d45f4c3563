// The engine's entry point, shared by the command line and the server, and safe on any thread.
// It checks the request, runs a search, and turns its hypotheses into candidates. Nothing that a
// search returns is trusted: each is printed, and checked against every sample and negative.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dialects/print.h"
#include "engine/explain/explain.h"
#include "engine/fields/request.h"
#include "engine/template/hypothesis.h"
#include "engine/untidy/untidy.h"

namespace inferex {

enum class Grammar { full, paper };

struct Request {
  /// UTF-8, taken exactly as given. The caller keeps the text alive.
  std::span<const std::string_view> examples;
  std::span<const std::string_view> negatives;
  std::string_view description;
  /// Unselected lines of the same file. Those that nearly match give `Result::widened`.
  std::span<const std::string_view> context;
  std::size_t top = 5;
  Grammar grammar = Grammar::full;
  Search search = Search::automatic;
  std::size_t beam = 0;
  PrintOptions print;
  bool named_groups = false;
  /// Both need `named_groups`.
  std::span<const FieldEdit> field_edits;
  LogParser log_parser = LogParser::none;
  /// Lets the candidates leave out odd lines, such as a header.
  bool may_leave_out = false;
  /// How many of the last examples are the user's answers, which are never odd.
  std::size_t confirmed = 0;
  /// Asks for one candidate that matches the examples and nothing else.
  bool exactly = false;
  /// Asks for `Result::question`.
  bool ask = false;
  std::stop_token stop;
};

/// A shortest line on which a candidate and the first one disagree.
struct Witness {
  std::string text;
  bool matched_by_candidate = false;
};

struct Candidate {
  Hypothesis hypothesis;
  Pattern pattern;
  /// A few words on how it differs from the first candidate; empty for the first.
  std::string difference;
  std::optional<Witness> witness;
  /// For an alternation of whole formats, how many examples each one takes.
  std::vector<std::size_t> format_counts;
  /// The tree that was printed, if it has named groups.
  std::optional<Regex> grouped;
};

struct Result {
  /// Best first. Each matches no negative, and every example that is not left out. Empty when no
  /// regex exists, or the description was not understood; a note then says why.
  std::vector<Candidate> candidates;
  /// Among the examples. The first note names them.
  std::vector<OddLine> odd_lines;
  /// If there are odd lines, one of these two is the reading that the candidates are not.
  std::optional<Candidate> without_odd_line;
  std::optional<Candidate> every_line;
  /// What the groups of the first candidate capture.
  std::vector<CapturedField> fields;
  /// The first candidate, for the log parser that was asked for.
  std::string exported;
  std::vector<std::string> export_notes;
  /// Matches every example, and also the lines of the context that nearly matched.
  std::optional<Candidate> widened;
  /// The string whose yes or no would help most, if one was asked for and any would.
  std::optional<std::string> question;
  bool optimal = false;
  std::vector<std::string> notes;
};

/// Throws InputError, LimitError or Cancelled.
[[nodiscard]] Result infer(const Request& request);

/// What the printed pattern matches.
[[nodiscard]] const Regex& language_of(const Candidate& candidate);

}  // namespace inferex
