#pragma once

#include <deque>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.h"
#include "server/host/languages.h"
#include "server/lsp/answer.h"

namespace inferex::server {

/// Text that holds a match of the language.
[[nodiscard]] Regex anywhere(const Regex& language);

/// Reads a whole document in the way that the samples were read: without the same comment markers,
/// list markers, quotes or indentation.
class Survey {
 public:
  Survey(const protocol::Text& text, Layout layout, const Syntax& syntax, std::stop_token stop);

  /// What the unselected lines hold. The views last as long as the survey.
  [[nodiscard]] std::vector<std::string_view> context(std::span<const protocol::Span> selected);

  /// Fills in each choice's `match_count`, `gained` and `lost`, and its `matches` on the lines of
  /// `shown`. A regex for whole words is not counted inside a longer one.
  void find_matches(std::vector<Choice>& choices, bool anchors,
                    const std::optional<protocol::Range>& shown);

 private:
  /// Something in a line that could have been a sample.
  struct Entry {
    std::string_view written;
    std::string_view value;
  };

  /// Calls `visit(line, entries)` for each line that is not blank, while it returns true.
  template <class Visit>
  void for_each_line(Visit visit);
  void read_entries(std::string_view content, std::vector<Entry>& entries);

  const protocol::Text& text_;
  std::string whole_;
  Layout layout_;
  Syntax syntax_;
  std::stop_token stop_;
  std::deque<std::string> unescaped_;
};

}  // namespace inferex::server
