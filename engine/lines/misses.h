#pragma once

#include <algorithm>
#include <span>
#include <stop_token>
#include <string_view>

#include "engine/automata/matcher.h"
#include "engine/text/errors.h"

namespace inferex {

/// Calls `visit(index)` for each line that does not match. Where most do, that is a few times
/// quicker than asking about each. Throws Cancelled.
template <class Visit>
void for_each_miss(Matcher& matcher, std::span<const std::string_view> lines,
                   const std::stop_token& stop, Visit visit) {
  constexpr std::size_t lines_between_checks = 256;
  for (std::size_t index = 0; index < lines.size();) {
    throw_if_cancelled(stop);
    const std::size_t end = std::min(index + lines_between_checks, lines.size());
    index += matcher.first_miss(lines.subspan(index, end - index));
    if (index < end) visit(index++);
  }
}

}  // namespace inferex
