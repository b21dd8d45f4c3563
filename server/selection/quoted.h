// String literals, as most languages write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/languages.h"

namespace inferex::server {

struct Quoted {
  /// A view of what lies between the quotes.
  std::string_view written;
  std::string value;
  /// A view of the literal, with its quotes and prefix.
  std::string_view whole;
};

/// A line that holds nothing but strings and commas, perhaps in brackets or before a comment.
struct QuotedRow {
  std::vector<Quoted> strings;
  bool opens_bracket = false;
  bool ends_in_comma = false;
};

[[nodiscard]] std::optional<QuotedRow> quoted_row_of(std::string_view line, const Syntax& syntax);

/// The same for a line of numbers, which are their own values.
[[nodiscard]] std::optional<QuotedRow> number_row_of(std::string_view line, const Syntax& syntax);

/// Every string on a line of any kind.
[[nodiscard]] std::vector<Quoted> strings_in(std::string_view line, const Syntax& syntax);

}  // namespace inferex::server
