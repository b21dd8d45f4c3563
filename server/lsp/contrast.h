// What helps to choose among regexes that look alike: which to show, and where each one differs.
#pragma once

#include <string_view>
#include <vector>

#include "server/lsp/answer.h"

namespace inferex::server {

/// A few of the choices after the first. The special readings and the one in use lead; then come
/// those that are likely or that change which lines of the file match, and then a looser and a
/// stricter one.
[[nodiscard]] std::vector<const Choice*> telling_alternatives(const Proposal& proposal);

/// A pattern cut in three, never inside an escape or a class, or before a count.
struct Difference {
  std::string_view before;
  /// Where a part is only left out, this is the part next to it.
  std::string_view changed;
  std::string_view after;
  /// Whether a long `before`, or `after`, has been cut short.
  bool cut_before = false;
  bool cut_after = false;
};

[[nodiscard]] Difference difference_in(std::string_view pattern, std::string_view original);

}  // namespace inferex::server
