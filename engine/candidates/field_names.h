#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/candidates/parts.h"

namespace inferex {

/// What divides the columns of a table.
constexpr std::u32string_view column_marks = U",;\t|";

struct FieldName {
  /// From the least to the most telling.
  enum class Source {
    kind,       ///< Only what it holds: "number", "text".
    neighbour,  ///< A word beside it, which may mean something else.
    role,       ///< A well-known format or position: "date", "pid".
    key,        ///< As in `size=`.
  };

  /// Matches `[a-z][A-Za-z0-9]*`, as a group's name must in every dialect. Empty for a separator
  /// or a clause.
  std::string text;
  Source source = Source::kind;

  [[nodiscard]] bool is_reliable() const { return source >= Source::role; }
};

/// A name for each part that `fields_of` gave, from a key or word beside it or from its format.
[[nodiscard]] std::vector<FieldName> names_of(const Format& fields);

/// Renames each field that has a column to itself, if the header has the format's columns and
/// no digit, which would make it a row like the others.
void name_by_header(const Format& fields, std::u32string_view header,
                    std::vector<FieldName>& names);

}  // namespace inferex
