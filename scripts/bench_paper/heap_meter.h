// Measures the heap by replacing `operator new`. For programs with one thread.
#pragma once

#include <cstddef>

namespace inferex {

void reset_peak_heap();

/// The most bytes held at once since the reset, over those held then.
[[nodiscard]] std::size_t peak_heap();

}  // namespace inferex
