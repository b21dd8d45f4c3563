// The start that lines share though they go on in many ways, as the events of a log do. A line is
// read as cells: stretches of text, each with the spaces or the column mark that ends it.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string_view>

#include "engine/lines/sample.h"

namespace inferex {

/// How many cells at the start begin and end with the same kinds of character in every line.
[[nodiscard]] std::size_t shared_cells(Lines lines, const std::stop_token& stop);

[[nodiscard]] std::string_view first_cells(std::string_view line, std::size_t count);

}  // namespace inferex
