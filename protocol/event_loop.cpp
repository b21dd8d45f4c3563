#include "protocol/event_loop.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <asio/bind_executor.hpp>
#include <asio/defer.hpp>
#include <asio/dispatch.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/basic_stream_descriptor.hpp>
#include <asio/steady_timer.hpp>
#include <asio/strand.hpp>
#include <deque>
#include <limits>
#include <thread>
#include <utility>
#include <vector>

namespace inferex::protocol {
namespace {

constexpr std::size_t max_workers = 4;
constexpr std::size_t read_size = 65536;
constexpr std::chrono::seconds time_to_finish{1};

using Executor = asio::io_context::executor_type;
using Descriptor = asio::posix::basic_stream_descriptor<Executor>;
using Timer = asio::basic_waitable_timer<std::chrono::steady_clock,
                                         asio::wait_traits<std::chrono::steady_clock>, Executor>;

/// A descriptor that turns readable when the process ends, or -1.
int open_process([[maybe_unused]] std::int64_t id) {
#ifdef SYS_pidfd_open
  if (id > 0 && id <= std::numeric_limits<pid_t>::max()) {
    return static_cast<int>(syscall(SYS_pidfd_open, static_cast<pid_t>(id), 0));
  }
#endif
  return -1;
}

}  // namespace

/// Asio makes a descriptor non-blocking, which every process that shares it would notice.
class SavedFlags {
 public:
  explicit SavedFlags(int descriptor)
      : descriptor_(descriptor), flags_(fcntl(descriptor, F_GETFL)) {}
  SavedFlags(const SavedFlags&) = delete;
  SavedFlags& operator=(const SavedFlags&) = delete;
  ~SavedFlags() { fcntl(descriptor_, F_SETFL, flags_); }

 private:
  int descriptor_;
  int flags_;
};

class EventLoop::State {
 public:
  State(int input, int output)
      : input_flags_(input),
        output_flags_(output),
        input_(io_.get_executor(), dup(input)),
        output_(io_.get_executor(), dup(output)) {
    output_.non_blocking(true);
  }

  void run(std::function<void(std::string_view)> on_input, Task on_closed) {
    on_input_ = std::move(on_input);
    on_closed_ = std::move(on_closed);
    read();
    io_.run();
    threads_.clear();
  }

  void write(std::string bytes) {
    if (!output_.is_open()) return;
    unwritten_.push_back(std::move(bytes));
    if (unwritten_.size() == 1) flush();
  }

  void in_background(std::function<Task()> work) {
    // One thread more than there is work, so that one is always free for the input.
    if (working_ < max_workers && threads_.size() == working_ && !finishing_) {
      threads_.emplace_back([this] { io_.run(); });
    }
    waiting_.push_back(std::move(work));
    start_work();
  }

  [[nodiscard]] bool is_working() const { return working_ > 0; }

  void after(std::chrono::milliseconds delay, Task task) {
    auto timer = std::make_shared<Timer>(io_.get_executor(), delay);
    timer->async_wait(
        asio::bind_executor(tasks_, [timer, task = std::move(task)](asio::error_code) { task(); }));
  }

  void on_process_exit(std::int64_t id, Task task) {
    const int descriptor = open_process(id);
    if (descriptor < 0) return;
    auto process = std::make_shared<Descriptor>(io_.get_executor(), descriptor);
    process->async_wait(
        Descriptor::wait_read,
        asio::bind_executor(tasks_, [process, task = std::move(task)](asio::error_code error) {
          if (!error) task();
        }));
  }

  void finish() {
    if (std::exchange(finishing_, true)) return;
    after(time_to_finish, [this] { io_.stop(); });
    stop_if_finished();
  }

 private:
  void read() {
    input_.async_read_some(
        asio::buffer(buffer_),
        asio::bind_executor(tasks_, [this](asio::error_code error, std::size_t size) {
          if (finishing_) return;
          if (error) return on_closed_();
          on_input_({buffer_.data(), size});
          read();
        }));
  }

  void flush() {
    asio::error_code error;
    while (!unwritten_.empty() && !error) {
      written_ += output_.write_some(asio::buffer(unwritten_.front()) + written_, error);
      if (written_ < unwritten_.front().size()) continue;
      unwritten_.pop_front();
      written_ = 0;
    }
    if (error == asio::error::would_block || error == asio::error::interrupted) {
      output_.async_wait(Descriptor::wait_write,
                         asio::bind_executor(tasks_, [this](asio::error_code) { flush(); }));
    } else if (error) {
      output_.close();
      unwritten_.clear();
      after({}, on_closed_);
    }
    stop_if_finished();
  }

  void start_work() {
    if (waiting_.empty() || working_ == max_workers) return;
    ++working_;
    // Unlike `post`, `defer` leaves the work to this thread.
    asio::defer(io_, [this, work = std::move(waiting_.front())]() mutable {
      Task then = std::exchange(work, nullptr)();
      asio::dispatch(tasks_, [this, then = std::move(then)] {
        --working_;
        start_work();
        then();
        stop_if_finished();
      });
    });
    waiting_.pop_front();
  }

  void stop_if_finished() {
    if (finishing_ && working_ == 0 && unwritten_.empty()) io_.stop();
  }

  SavedFlags input_flags_;
  SavedFlags output_flags_;
  asio::io_context io_;
  asio::strand<Executor> tasks_{io_.get_executor()};
  Descriptor input_;
  Descriptor output_;
  std::function<void(std::string_view)> on_input_;
  Task on_closed_;
  std::array<char, read_size> buffer_;
  std::deque<std::string> unwritten_;
  std::size_t written_ = 0;  ///< Of the first unwritten string.
  std::deque<std::function<Task()>> waiting_;
  std::size_t working_ = 0;
  bool finishing_ = false;
  std::vector<std::jthread> threads_;
};

EventLoop::EventLoop(int input, int output) : state_(std::make_unique<State>(input, output)) {}

EventLoop::~EventLoop() = default;

void EventLoop::run(std::function<void(std::string_view)> on_input, Task on_closed) {
  state_->run(std::move(on_input), std::move(on_closed));
}

void EventLoop::write(std::string bytes) { state_->write(std::move(bytes)); }

void EventLoop::in_background(std::function<Task()> work) {
  state_->in_background(std::move(work));
}

bool EventLoop::is_working() const { return state_->is_working(); }

void EventLoop::after(std::chrono::milliseconds delay, Task task) {
  state_->after(delay, std::move(task));
}

void EventLoop::on_process_exit(std::int64_t process_id, Task task) {
  state_->on_process_exit(process_id, std::move(task));
}

void EventLoop::finish() { state_->finish(); }

}  // namespace inferex::protocol
