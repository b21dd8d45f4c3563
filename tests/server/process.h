// The real binary, as a child process. Every wait throws rather than hangs.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace inferex::testing {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#elif defined(__has_feature)
inline constexpr bool sanitized =
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool sanitized = false;
#endif

inline constexpr const char* tickets = "AB-12\nCD-345\nEF-6789\n";

/// A file that is removed with this object.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view contents = "");
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string contents() const;

 private:
  std::string path_;
};

enum class Wiring {
  pipes,
  one_socket,  ///< For input and output alike.
  terminal,    ///< For input only.
};

class Process {
 public:
  explicit Process(std::vector<std::string> arguments, Wiring wiring = Wiring::pipes);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void write(std::string_view bytes) const;
  /// Empty at the end of the output.
  [[nodiscard]] std::string read() const;
  void close_input();
  void close_output();
  /// The exit status; -1 after a signal.
  int wait();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string errors() const { return errors_.contents(); }
  /// A number from Linux's /proc/ID/status, such as "VmRSS" in kB; 0 on other systems.
  [[nodiscard]] std::size_t status(const std::string& name) const;

 private:
  TemporaryFile errors_;
  pid_t id_ = 0;
  int input_ = -1;
  int output_ = -1;
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

Outcome run(std::vector<std::string> arguments, std::string_view input = "",
            Wiring wiring = Wiring::pipes);

}  // namespace inferex::testing
