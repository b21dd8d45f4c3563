// The start that lines share though they go on in many ways: the time, host and level of a log, or
// the cells of a table. A line is read as cells. A column belongs to the header when nearly all
// lines have there something that no sentence starts with, or when such a column soon follows.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/lines/grouping/bytes.h"
#include "engine/lines/sample.h"

namespace inferex::grouping {

class Header {
 public:
  enum class Kind : std::uint8_t {
    text,
    value,
    capitals,
    quoted,
    time,
    level,
    tag,  ///< ends in a colon
    bracketed,
    dash,
  };

  struct Column {
    Kind kind = Kind::text;
    /// If not 0, a line whose cell has another shape lacks the header.
    Key shape = 0;
  };

  /// The headers of the lines, the commonest first. Files that were joined have several.
  [[nodiscard]] static std::vector<Header> learn(Lines lines);

  /// Sets `cells` to the header's part of the line, and returns the message after it. The cells
  /// and the text between them cover all that comes before. Nothing if the line lacks the header.
  [[nodiscard]] std::optional<std::string_view> cut(std::string_view line,
                                                    std::vector<std::string_view>& cells) const;

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  /// What ends each cell of a table, or 0 if spaces do.
  [[nodiscard]] char delimiter() const { return delimiter_; }

 private:
  [[nodiscard]] static std::optional<Header> learn_table(Lines lines);
  [[nodiscard]] static std::optional<Header> learn_spaced(Lines lines);
  [[nodiscard]] std::optional<std::string_view> cut_table(
      std::string_view line, std::vector<std::string_view>& cells) const;

  std::vector<Column> columns_;
  char delimiter_ = 0;
  /// Whether a table's last cell is a message, and not one of the columns.
  bool has_message_ = true;
};

}  // namespace inferex::grouping
