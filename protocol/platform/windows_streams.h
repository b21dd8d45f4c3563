// The class of posix_streams.h, for Windows. The pipes that an editor gives a child can only be
// read and written by blocking, so each has a thread.
#pragma once

#include <io.h>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/strand.hpp>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include "protocol/platform/system.h"

namespace inferex::platform {

class Streams {
 public:
  using Tasks = asio::strand<asio::io_context::executor_type>;

  /// `input` must be standard input.
  Streams(const Tasks& tasks, int /*input*/, int output)
      : output_(reinterpret_cast<HANDLE>(_get_osfhandle(output))),
        keeps_running_(tasks.get_inner_executor()),
        reader_(tasks),
        writer_(tasks) {}

  void read(std::function<void(std::string_view)> then) {
    reader_.start([then = std::move(then)]() -> Task {
      std::string bytes(read_size, '\0');
      try {
        bytes.resize(File("-").read(bytes));
      } catch (const std::system_error&) {
        bytes.clear();
      }
      return [then, bytes = std::move(bytes)] { then(bytes); };
    });
  }

  void write(std::string bytes, std::function<void(bool)> then) {
    writer_.start([output = output_, bytes = std::move(bytes), then = std::move(then)]() -> Task {
      std::string_view rest = bytes;
      DWORD count = 0;
      while (!rest.empty() && WriteFile(output, rest.data(), rest.size(), &count, nullptr) != 0) {
        rest.remove_prefix(count);
      }
      return std::bind_front(then, rest.empty());
    });
  }

  bool await_exit(std::int64_t, const std::function<void()>&) { return false; }

 private:
  using Task = std::function<void()>;
  static constexpr std::size_t read_size = 65536;

  /// Makes one call at a time, and posts the task that it returns. A call may block for ever, so
  /// the thread is never joined, and owns all that it uses.
  class BlockingThread {
   public:
    explicit BlockingThread(const Tasks& tasks) {
      shared_->tasks = &tasks;
      std::thread([shared = shared_] { serve(*shared); }).detach();
    }

    ~BlockingThread() {
      const std::lock_guard lock(shared_->mutex);
      shared_->tasks = nullptr;
    }

    void start(std::function<Task()> call) {
      const std::lock_guard lock(shared_->mutex);
      shared_->call = std::move(call);
      shared_->has_call.notify_one();
    }

   private:
    struct Shared {
      std::mutex mutex;
      std::condition_variable has_call;
      std::function<Task()> call;
      const Tasks* tasks = nullptr;  ///< Null once the loop is gone.
    };

    static void serve(Shared& shared) {
      for (std::unique_lock lock(shared.mutex);;) {
        shared.has_call.wait(lock, [&] { return shared.call != nullptr; });
        const std::function<Task()> call = std::exchange(shared.call, nullptr);
        lock.unlock();
        Task then = call();
        lock.lock();
        if (shared.tasks == nullptr) return;
        asio::post(*shared.tasks, std::move(then));
      }
    }

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  };

  HANDLE output_;
  asio::executor_work_guard<asio::io_context::executor_type> keeps_running_;
  BlockingThread reader_;
  BlockingThread writer_;
};

}  // namespace inferex::platform
