#pragma once

#include <compare>
#include <cstddef>
#include <string_view>
#include <vector>

namespace inferex {

/// A part of one line, in bytes.
struct Place {
  std::size_t line = 0;
  std::size_t start = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return start == end; }
  /// An empty place overlaps what it lies in or touches.
  [[nodiscard]] bool overlaps(const Place& other) const {
    if (line != other.line) return false;
    return empty() || other.empty() ? start <= other.end && other.start <= end
                                    : start < other.end && other.start < end;
  }
  auto operator<=>(const Place&) const = default;
};

/// What a bare cursor stands for: the word that it touches, with what dots, dashes and the like
/// join to it, as in `10.0.0.1`, `INFRA-1234` or `/var/log`. Away from any word, the cursor itself.
[[nodiscard]] Place token_at(std::string_view line, Place cursor);

/// Where `text` stands in the line, as byte offsets. With `whole_tokens`, only where it is not part
/// of a longer word, number or name.
[[nodiscard]] std::vector<std::size_t> occurrences(std::string_view line, std::string_view text,
                                                   bool whole_tokens);

}  // namespace inferex
