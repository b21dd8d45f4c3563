// The next best paths of a long line differ in trivia. These differ in meaning.
#pragma once

#include <vector>

#include "engine/model/full_search.h"

namespace inferex::full {

/// Paths to show beside the best one, most wanted first: a looser and a stricter reading, then the
/// runners-up. Some may have the same language.
[[nodiscard]] std::vector<Path> other_readings(Workspace& workspace, FullSearch& search,
                                               const Path& best, std::size_t runners_up);

}  // namespace inferex::full
