#include "protocol/event_loop.h"

#include <pthread.h>

#include <asio/bind_executor.hpp>
#include <asio/defer.hpp>
#include <asio/dispatch.hpp>
#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>
#include <asio/strand.hpp>
#include <deque>
#include <system_error>
#include <utility>

#include "protocol/platform/system.h"
#ifdef _WIN32
#include "protocol/platform/windows_streams.h"
#else
#include "protocol/platform/posix_streams.h"
#endif

namespace inferex::protocol {
namespace {

constexpr std::size_t max_workers = 4;
constexpr std::chrono::seconds time_to_finish{1};
constexpr std::chrono::seconds time_between_checks{1};

using Executor = asio::io_context::executor_type;
using Timer = asio::basic_waitable_timer<std::chrono::steady_clock,
                                         asio::wait_traits<std::chrono::steady_clock>, Executor>;

}  // namespace

/// Runs the loop on a thread with as much stack as the main one, which deep regexes need. On macOS
/// a std::thread would get a sixteenth of that.
class Worker {
 public:
  explicit Worker(asio::io_context& io) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const int error = pthread_create(&thread_, &attributes, run, &io);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { pthread_join(thread_, nullptr); }

 private:
  static constexpr std::size_t stack_bytes = std::size_t{8} << 20;

  static void* run(void* io) {
    static_cast<asio::io_context*>(io)->run();
    return nullptr;
  }

  pthread_t thread_{};
};

class EventLoop::State {
 public:
  State(int input, int output) : streams_(tasks_, input, output) {}

  void run(std::function<void(std::string_view)> on_input, Task on_closed) {
    on_input_ = std::move(on_input);
    on_closed_ = std::move(on_closed);
    read();
    io_.run();
    threads_.clear();
  }

  void write(std::string bytes) {
    if (output_is_broken_) return;
    unwritten_ = unwritten_.empty() ? std::move(bytes) : std::move(unwritten_) + bytes;
    if (!writing_) flush();
  }

  void in_background(std::function<Task()> work) {
    // One thread more than there is work, so that one is always free for the input.
    if (working_ < max_workers && threads_.size() == working_ && !finishing_) {
      threads_.emplace_back(io_);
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

  void on_process_exit(std::int64_t id, const Task& task) {
    if (platform::is_running(id) && !streams_.await_exit(id, task)) check_on_process(id, task);
  }

  void finish() {
    if (std::exchange(finishing_, true)) return;
    after(time_to_finish, [this] { io_.stop(); });
    stop_if_finished();
  }

 private:
  void read() {
    streams_.read([this](std::string_view bytes) {
      if (finishing_) return;
      if (bytes.empty()) return on_closed_();
      on_input_(bytes);
      read();
    });
  }

  void flush() {
    writing_ = true;
    streams_.write(std::exchange(unwritten_, {}), [this](bool succeeded) {
      writing_ = false;
      if (succeeded && !unwritten_.empty()) return flush();
      if (!succeeded) {
        output_is_broken_ = true;
        after({}, on_closed_);
      }
      stop_if_finished();
    });
  }

  void check_on_process(std::int64_t id, const Task& on_exit) {
    if (!platform::is_running(id)) return on_exit();
    after(time_between_checks, [this, id, on_exit] { check_on_process(id, on_exit); });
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
    if (finishing_ && working_ == 0 && !writing_) io_.stop();
  }

  asio::io_context io_;
  asio::strand<Executor> tasks_{io_.get_executor()};
  platform::Streams streams_;
  std::function<void(std::string_view)> on_input_;
  Task on_closed_;
  std::string unwritten_;  ///< Waits for the write that is under way.
  bool writing_ = false;
  bool output_is_broken_ = false;
  std::deque<std::function<Task()>> waiting_;
  std::size_t working_ = 0;
  bool finishing_ = false;
  std::deque<Worker> threads_;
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

void EventLoop::on_process_exit(std::int64_t process_id, const Task& task) {
  state_->on_process_exit(process_id, task);
}

void EventLoop::finish() { state_->finish(); }

}  // namespace inferex::protocol
