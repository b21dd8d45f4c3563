// Whether text is a regex, judged by the text alone.
#pragma once

#include <string_view>

namespace inferex::server {

enum class Look {
  ordinary,
  /// It has a mark that regexes share with globs, paths or prose, as `a.*` has.
  possible,
  /// It could hardly be anything else, like `\d+` or `^a|b$`.
  regex,
};

[[nodiscard]] Look look_of(std::string_view text);

}  // namespace inferex::server
