// Places in a document, whose columns count the units of the negotiated encoding.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace inferex::protocol {

struct Position {
  std::size_t line = 0;
  std::size_t character = 0;

  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;

  [[nodiscard]] bool empty() const { return start == end; }
  bool operator==(const Range&) const = default;
};

struct TextEdit {
  Range range;
  std::string new_text;
};

enum class Encoding { utf8, utf16, utf32 };

[[nodiscard]] std::string_view name_of(Encoding encoding);
[[nodiscard]] std::optional<Encoding> encoding_named(std::string_view name);

[[nodiscard]] constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

[[nodiscard]] std::size_t count_units(std::string_view utf8, Encoding encoding);

struct Prefix {
  std::size_t bytes = 0;
  std::size_t units = 0;
};

/// The longest run of whole characters that starts the text and takes at most `units`.
[[nodiscard]] Prefix prefix_within(std::string_view utf8, std::size_t units, Encoding encoding);

}  // namespace inferex::protocol
