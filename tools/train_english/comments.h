#pragma once

#include <cstddef>
#include <string_view>

#include "tools/train_english/suite.h"

namespace inferex::english {

/// Draws distinct comments, each with its regex, from rules such as those of comments.txt.
[[nodiscard]] Suite generate_comments(std::string_view rules, std::size_t count);

}  // namespace inferex::english
