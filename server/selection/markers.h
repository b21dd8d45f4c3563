// Comment and list markers. A marker needs a space after it, so `#ff0000` and `-12` keep theirs.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "server/host/languages.h"

namespace inferex::server {

/// Reads consecutive lines, and so knows when one is inside a block comment.
class CommentReader {
 public:
  explicit CommentReader(const Syntax& syntax) : syntax_(syntax) {}

  /// What the line says, if all of it is a comment: a trimmed view into it, perhaps empty.
  [[nodiscard]] std::optional<std::string_view> body_of(std::string_view line);

 private:
  std::optional<std::string_view> inside_block(std::string_view text);
  [[nodiscard]] std::optional<std::string_view> after_line_marker(std::string_view text) const;

  Syntax syntax_;
  /// What will end the block comment that is open.
  std::string_view closer_;
};

struct ListItem {
  /// The bullet, or what follows the number.
  std::string_view marker;
  std::optional<std::size_t> number;
  std::string_view body;
};

[[nodiscard]] std::optional<ListItem> list_item_of(std::string_view line);

}  // namespace inferex::server
