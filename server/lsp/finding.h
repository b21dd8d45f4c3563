// Finding by example in an editor's document. The client holds the marks and sends them with each
// request, so the server remembers nothing.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/extract/extract.h"
#include "server/lsp/question.h"

namespace inferex::server {

struct Marking {
  /// From the last answer.
  std::vector<protocol::Range> marks;
  std::vector<protocol::Range> unmarks;
  /// What the user has selected now. It overrides an earlier mark or unmark in its place.
  std::vector<protocol::Range> added;
  std::vector<protocol::Range> struck;
};

struct Written {
  Pattern pattern;
  std::string literal;
  std::vector<std::string> notes;
};

class Finding {
 public:
  /// Throws InputError if no regex obeys the marks, and LimitError or Cancelled.
  Finding(const protocol::Text& text, protocol::Encoding encoding, const Marking& marking,
          const std::stop_token& stop);
  Finding(const Finding&) = delete;
  Finding& operator=(const Finding&) = delete;

  [[nodiscard]] std::vector<protocol::Range> marks() const { return ranges_of(request_.marks); }
  [[nodiscard]] std::vector<protocol::Range> unmarks() const { return ranges_of(request_.unmarks); }
  /// Three numbers for each: its line, and its start and end in the client's encoding.
  [[nodiscard]] std::vector<std::uint32_t> values() const;
  /// Their texts, one a line.
  [[nodiscard]] std::string value_lines() const;
  [[nodiscard]] std::string summary() const;

  [[nodiscard]] Written written_for(Host host) const;
  [[nodiscard]] Written for_search(Dialect dialect) const;
  /// At the cursor of the target. Throws InputError if that is no safe place.
  [[nodiscard]] std::pair<Written, protocol::TextEdit> inserted(const Question& target) const;

 private:
  [[nodiscard]] std::vector<Place> places_of(const protocol::Range& range) const;
  [[nodiscard]] Place selected(Place place) const;
  [[nodiscard]] std::vector<protocol::Range> ranges_of(const std::vector<Place>& places) const;
  void strike(const std::vector<protocol::Range>& ranges);
  void infer_values();

  const protocol::Text& text_;
  protocol::Encoding encoding_;
  std::string whole_;
  std::vector<std::string_view> lines_;
  ExtractRequest request_;
  Extracted found_;
};

}  // namespace inferex::server
