// A short value as runs of letters and digits between marks.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/lines/grouping/bytes.h"

namespace inferex::grouping {

struct Outline {
  enum class Type : std::uint8_t {
    runs,     ///< told apart by their marks and runs
    number,   ///< `-1,200.50`, perhaps with a currency sign, a percent sign or a unit
    words,    ///< `Mary O'Neil-Smith`
    open,     ///< an email address, a path, a URL, a comment and the like: the marks may vary
    nothing,  ///< `N/A`, `-`
  };

  Type type = Type::runs;
  /// The same for the values that may be of one kind.
  Key key = 0;
};

[[nodiscard]] Outline outline_of(std::string_view value);

/// Removes the next run of letters and digits, and all before it. Words that follow one another
/// make one run. Empty if there is none.
std::string_view take_run(std::string_view& value);

}  // namespace inferex::grouping
