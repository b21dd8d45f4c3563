// A pass over very many lines is shared with a second thread. The halves are the same on every
// machine, and so is every answer.
#pragma once

#include <cstddef>
#include <future>

namespace inferex {

/// Below this many lines, a pass takes little longer than starting a thread.
inline constexpr std::size_t lines_worth_a_thread = 20'000;

/// Calls `work(half, begin, end)` for half 0 and half 1 of `count` items, which are at once if they
/// are many. With few, half 0 takes all. If both throw, the first half's exception goes on.
template <class Work>
void in_halves(std::size_t count, const Work& work) {
  if (count < lines_worth_a_thread) return work(0, 0, count);
  std::future<void> second = std::async(std::launch::async, [&] { work(1, count / 2, count); });
  work(0, 0, count / 2);
  second.get();
}

}  // namespace inferex
