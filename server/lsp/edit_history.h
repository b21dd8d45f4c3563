// The latest edits of a document, line by line, from which "Repeat this edit" takes its examples.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.h"

namespace inferex::server {

/// A line of the present text, and what it was.
struct EditedLine {
  std::size_t line = 0;
  std::string before;
};

class EditHistory {
 public:
  /// From `line` on, the lines `before` became `after`.
  struct Step {
    std::size_t line = 0;
    std::vector<std::string> before;
    std::vector<std::string> after;
    /// The step before it came with the same keystroke, as from several cursors.
    bool continues = false;
  };

  /// Takes note of an edit that is about to be made to the text.
  void record(const protocol::Text& text, const protocol::Range& range, std::string_view new_text,
              bool continues);
  void add(Step step);
  void clear() { steps_.clear(); }

  /// The line that was changed last, unless it was blank, or lines were added or removed.
  [[nodiscard]] std::optional<std::size_t> last_line() const;
  [[nodiscard]] bool empty() const { return steps_.empty(); }

  /// Nobody says where "this edit" began. Each reading goes back until a further line was touched,
  /// so the first has the fewest lines. `lines` is the present text.
  [[nodiscard]] std::vector<std::vector<EditedLine>> readings(
      const std::vector<std::string_view>& lines) const;

 private:
  [[nodiscard]] std::optional<std::size_t> present_line(std::size_t step, std::size_t line) const;

  /// Oldest first.
  std::deque<Step> steps_;
};

}  // namespace inferex::server
