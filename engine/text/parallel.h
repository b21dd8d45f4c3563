// A pass over very many lines is shared with a second thread. The halves are the same on every
// machine, and so is every answer.
#pragma once

#include <cstddef>
#include <future>

namespace inferex {

/// Below this many lines, a pass takes little longer than starting a thread.
inline constexpr std::size_t lines_worth_a_thread = 20'000;

/// Calls `work(half, begin, end)` for half 0 and half 1 of `count` items, both at once. With fewer
/// than `fewest`, half 0 takes all. If both throw, the first half's exception goes on.
template <class Work>
void in_halves(std::size_t count, const Work& work, std::size_t fewest = lines_worth_a_thread) {
  if (count < fewest) return work(0, 0, count);
  // Where no thread can be started, the second half runs after the first.
  std::future<void> second = std::async([&] { work(1, count / 2, count); });
  work(0, 0, count / 2);
  second.get();
}

}  // namespace inferex
