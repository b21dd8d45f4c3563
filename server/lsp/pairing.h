// Which regex the selected lines are meant for. A selection holds only one place, so an action that
// needs both, such as a test or a repair, looks for the regex: in the selection, right beside it,
// where the cursor last was on one, and then further off and in the other open documents.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/field.h"
#include "server/host/regex_at.h"
#include "server/selection/samples.h"

namespace inferex::server {

struct Session;

/// A document as it was at one time. Any thread may read it.
struct Snapshot {
  std::string uri;
  protocol::Text text;
  std::string language_id;
  Host host;
  std::int64_t version = 0;
  std::int64_t revision = 0;

  [[nodiscard]] RegexFinder finder() const { return {text, language_id, host}; }
};

struct PairedRegex {
  std::shared_ptr<const Snapshot> document;
  RegexInFile regex;
  /// It is in or beside the selection, or the cursor was last on it.
  bool is_evident = false;

  [[nodiscard]] protocol::Range range() const { return document->text.range_of(regex.whole); }
  /// The literal on one line, shortened to so many characters.
  [[nodiscard]] std::string label(std::size_t longest) const;
  /// "line 12", or "app.py, line 12" if that is another document than `from`.
  [[nodiscard]] std::string place(std::string_view from) const;
  /// `{uri, range}`, to pass as `regex` in a request or a command's argument.
  [[nodiscard]] protocol::Json reference() const;
};

/// Made on the event loop. Any thread may then use it.
class Pairing {
 public:
  /// Throws InputError unless the document's text is held.
  Pairing(Session& session, std::string_view uri, std::vector<protocol::Range> ranges);
  /// From a request or a command's argument: `{uri, ranges, regex?}`.
  Pairing(Session& session, const protocol::Field& params);

  /// At most two: the nearest, and the one that the cursor was last on. Quick enough for a menu.
  [[nodiscard]] std::vector<PairedRegex> nearby() const;
  /// Those of all open documents, likeliest first.
  [[nodiscard]] std::vector<PairedRegex> all(const std::stop_token& stop) const;
  /// The one that the request names, or else the likeliest. Throws InputError if there is none, or
  /// if it has an obstacle.
  [[nodiscard]] PairedRegex chosen(const std::stop_token& stop) const;

  /// The selected lines, read as samples are, without those that hold the regex. Throws InputError
  /// if none is left.
  [[nodiscard]] Samples lines_for(const PairedRegex& paired, const std::stop_token& stop) const;

  [[nodiscard]] const Snapshot& document() const { return *documents_.front(); }
  [[nodiscard]] const std::vector<protocol::Range>& ranges() const { return ranges_; }

 private:
  struct Spot {
    std::shared_ptr<const Snapshot> document;
    std::size_t offset = 0;
  };

  [[nodiscard]] std::vector<PairedRegex> around_selection(std::size_t reach,
                                                          const std::stop_token& stop) const;
  void add_visited(std::vector<PairedRegex>& regexes) const;

  /// The selection's comes first.
  std::vector<std::shared_ptr<const Snapshot>> documents_;
  std::vector<protocol::Range> ranges_;
  std::optional<Spot> visited_;
  std::optional<Spot> named_;
};

/// The regex at a position. Call it for each hover and cursor, since pairing prefers the last one
/// that it found. Throws InputError unless the document's text is held.
[[nodiscard]] std::optional<PairedRegex> visit_regex(Session& session, std::string_view uri,
                                                     protocol::Position position);

/// Adds the request `inferex/regexes`, which lists `Pairing::all` for a client's picker.
void add_pairing(Session& session);

}  // namespace inferex::server
