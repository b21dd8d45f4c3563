// Input, output, timers and background work, on Asio.
//
// Tasks run one at a time, so what only they touch needs no lock; only they may call the loop.
// There is no fixed loop thread: the thread that has read a request goes on to do its background
// work and to write the reply, while another takes over the input. That spares each request two
// waits for a thread to wake. Threads start when first needed.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace inferex::protocol {

class EventLoop {
 public:
  using Task = std::function<void()>;

  /// Borrows two file descriptors, and restores their flags when destroyed.
  EventLoop(int input, int output);
  ~EventLoop();

  /// Returns after `finish`. `on_closed` runs when the input ends or the output breaks.
  void run(std::function<void(std::string_view)> on_input, Task on_closed);

  /// Never blocks: what the reader has no room for is queued.
  void write(std::string bytes);

  /// Runs `work` alongside the tasks, and then the task that it returns. Neither may throw.
  void in_background(std::function<Task()> work);

  [[nodiscard]] bool is_working() const;

  void after(std::chrono::milliseconds delay, Task task);

  /// Does nothing if the process cannot be seen, as from inside a container.
  void on_process_exit(std::int64_t process_id, const Task& task);

  /// Ends `run` once background work is done and the output is written, or a second has passed.
  void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace inferex::protocol
