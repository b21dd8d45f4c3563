// A document's text, as a row of small immutable chunks. An edit rebuilds the chunks that it
// touches, however long the line, and a copy shares all of them, so it makes a cheap snapshot that
// another thread may read.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/position.h"

namespace inferex::protocol {

/// Byte offsets.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return begin == end; }
  auto operator<=>(const Span&) const = default;
};

/// Lines end at LF or CRLF. Positions outside the text are clamped.
class Text {
 public:
  struct Options {
    Encoding encoding = Encoding::utf16;
    /// The number of the first line, when the text is an excerpt.
    std::size_t first_line = 0;
    std::size_t chunk_bytes = 16384;
  };

  Text() : Text({}, Options{}) {}
  Text(std::string_view utf8, const Options& options);

  /// If the range cuts a character, what is left of it becomes substitutes, of the same width.
  void replace(const Range& range, std::string_view utf8);

  [[nodiscard]] std::size_t size() const { return starts_.back().bytes; }
  [[nodiscard]] std::string slice(Span span) const;
  [[nodiscard]] std::string str() const { return slice({0, size()}); }

  /// Rounds outwards to whole characters, but an empty range stays empty.
  [[nodiscard]] Span span_of(const Range& range) const;
  [[nodiscard]] Position position_of(std::size_t offset) const;
  [[nodiscard]] Range range_of(Span span) const;
  /// The line that holds the offset, without its line break.
  [[nodiscard]] Span line_at(std::size_t offset) const;

 private:
  /// How much text lies before some place.
  struct Extent {
    std::size_t bytes = 0;
    std::size_t units = 0;
    std::size_t breaks = 0;
  };

  /// A position as the character that it is in, and how many units of that lie before it.
  struct Place {
    std::size_t offset = 0;
    std::size_t units_inside = 0;
  };

  [[nodiscard]] Place locate(Position position) const;
  [[nodiscard]] Span line_numbered(std::size_t line) const;
  [[nodiscard]] std::size_t line_start(std::size_t line) const;
  [[nodiscard]] std::size_t end_of_character(std::size_t offset) const;
  [[nodiscard]] char byte_at(std::size_t offset) const;
  [[nodiscard]] std::size_t breaks_before(std::size_t offset) const;
  [[nodiscard]] std::size_t units_before(std::size_t offset) const;
  /// The last chunk that starts at or before `value` of the measure.
  [[nodiscard]] std::size_t chunk_at(std::size_t Extent::* measure, std::size_t value) const;
  void splice(Span span, std::string_view utf8);
  void replace_chunks(std::size_t first, std::size_t last, std::string_view utf8);

  Options options_;
  /// Never empty; cut between characters.
  std::vector<std::shared_ptr<const std::string>> chunks_;
  /// One for each chunk, and a last one for the end.
  std::vector<Extent> starts_;
};

}  // namespace inferex::protocol
