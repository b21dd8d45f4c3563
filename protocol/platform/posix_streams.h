// The event loop's input and output, where Asio can wait for a descriptor. windows_streams.h has
// the same class. Only the loop's tasks may call it, and each `then` runs as one of them.
#pragma once

#include <fcntl.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

#include <array>
#include <asio/bind_executor.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/basic_stream_descriptor.hpp>
#include <asio/strand.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace inferex::platform {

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

class Streams {
 public:
  using Tasks = asio::strand<asio::io_context::executor_type>;

  Streams(const Tasks& tasks, int input, int output)
      : tasks_(tasks),
        input_flags_(input),
        output_flags_(output),
        input_(tasks.get_inner_executor(), dup(input)),
        output_(tasks.get_inner_executor(), dup(output)) {
    output_.non_blocking(true);
  }

  /// `then` gets the next bytes, or none at the end.
  void read(std::function<void(std::string_view)> then) {
    auto pass_on = [this, then = std::move(then)](asio::error_code error, std::size_t size) {
      then({buffer_.data(), error ? 0 : size});
    };
    input_.async_read_some(asio::buffer(buffer_), asio::bind_executor(tasks_, std::move(pass_on)));
  }

  /// `then` learns whether all was written, perhaps before this returns. One write at a time.
  void write(std::string bytes, std::function<void(bool)> then, std::size_t written = 0) {
    asio::error_code error;
    while (written < bytes.size() && !error) {
      written += output_.write_some(asio::buffer(bytes) + written, error);
    }
    if (error != asio::error::would_block && error != asio::error::interrupted) return then(!error);
    auto resume = [this, bytes = std::move(bytes), then = std::move(then),
                   written](asio::error_code) mutable { write(std::move(bytes), then, written); };
    output_.async_wait(Descriptor::wait_write, asio::bind_executor(tasks_, std::move(resume)));
  }

  /// False if the system cannot announce the end of this process, which must be running.
  bool await_exit([[maybe_unused]] std::int64_t process_id,
                  [[maybe_unused]] const std::function<void()>& then) {
#if defined(SYS_pidfd_open) && !defined(INFEREX_PLAIN_POSIX)
    const auto descriptor = syscall(SYS_pidfd_open, static_cast<pid_t>(process_id), 0);
    if (descriptor < 0) return false;
    auto process =
        std::make_shared<Descriptor>(tasks_.get_inner_executor(), static_cast<int>(descriptor));
    process->async_wait(Descriptor::wait_read,
                        asio::bind_executor(tasks_, [process, then](asio::error_code error) {
                          if (!error) then();
                        }));
    return true;
#else
    return false;
#endif
  }

 private:
  using Descriptor = asio::posix::basic_stream_descriptor<asio::io_context::executor_type>;
  static constexpr std::size_t read_size = 65536;

  const Tasks& tasks_;
  SavedFlags input_flags_;
  SavedFlags output_flags_;
  Descriptor input_;
  Descriptor output_;
  std::array<char, read_size> buffer_;
};

}  // namespace inferex::platform
