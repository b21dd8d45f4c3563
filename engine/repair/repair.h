// Repairs a regex that someone typed, so that it takes some lines and refuses others. A repair is a
// few small edits of the text, of the kinds that people make; all else stays as it was typed.
//
//   outline     the regex as rows of counted items, which is how people edit it
//   alignment   where a line and the regex part, and what it would cost to go on from there
//   moves       the edits that help there, with their prices: see widener.h and narrower.h
//   search      the cheapest series of moves; `fallback` is the one that always works
//   ranking     how the lines, the other drafts and a description weigh on the repairs
//
// Nothing that the search returns is trusted: each repair is read again and run on every line.
// docs/repair.md gives the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/source/dialect.h"

namespace inferex::repair {

/// Where a regex must match for a line to count as matched.
enum class Fit : std::uint8_t { whole, prefix, anywhere };

inline constexpr std::size_t most_drafts = 20;

struct Request {
  /// UTF-8, like all the text here. The caller keeps it alive.
  std::span<const std::string_view> drafts;
  Dialect dialect = Dialect::javascript;
  /// The letters after a literal, which hold for each draft.
  std::string_view flags;
  Fit fit = Fit::whole;
  std::span<const std::string_view> examples;
  std::span<const std::string_view> negatives;
  /// Other lines of the same file. A repair should keep those that match now.
  std::span<const std::string_view> context;
  std::string_view description;
  std::size_t top = 5;
  std::stop_token stop;
};

/// A part of the regex, and what took its place. Either may be empty.
struct Change {
  std::string before;
  std::string after;
  bool operator==(const Change&) const = default;
};

/// What a repair fell back on, where no small edit or rule served.
enum class Resort : std::uint8_t {
  none,
  /// A lookahead that names the lines to reject, and so rejects no others.
  exclusion,
  /// A branch inferred from the lines alone. The draft's groups take nothing from those lines.
  branch,
};

struct Repair {
  std::string regex;
  /// The index of the draft that it comes from.
  std::size_t draft = 0;
  /// From left to right. None if the draft is right as it is.
  std::vector<Change> changes;
  Resort resort = Resort::none;
  /// A string that only the repair matches, and one that only the draft does. Each is one that the
  /// user did not give, if one was found.
  std::optional<std::string> gained;
  std::optional<std::string> lost;
  double cost = 0;  ///< nats
  double probability = 0;
};

struct Result {
  /// Best first. Each matches every example and no negative. If there is none, a note says why.
  std::vector<Repair> repairs;
  std::vector<std::string> notes;
};

/// Throws InputError, LimitError or Cancelled.
[[nodiscard]] Result repair(const Request& request);

/// How many of the examples the first draft matches, if that can be told in well under a
/// millisecond.
[[nodiscard]] std::optional<std::size_t> quick_count(const Request& request);

}  // namespace inferex::repair
