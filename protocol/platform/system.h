// All that Inferex asks of the operating system, besides the event loop's streams. posix.cpp and
// windows.cpp each give it. Paths, arguments and the environment are UTF-8 on every system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace inferex::platform {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;

/// A file that reads from the keyboard, wherever standard input comes from.
extern const char* const keyboard_path;
/// What a user presses to end typed input.
extern const char* const end_of_input_keys;
/// The environment variable that holds the user's folder.
extern const char* const home_variable;

/// Makes the standard streams carry bytes unchanged, which a terminal shows as UTF-8. After this,
/// standard error too must be flushed.
void prepare_streams();

/// From now on, a write that nobody reads fails, rather than ends the process.
void survive_closed_output();

[[nodiscard]] bool input_is_terminal();

/// A file, pipe or terminal, open for reading. Failures throw std::system_error.
class File {
 public:
  /// "-" is standard input.
  explicit File(const std::string& path);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  /// 0 unless it is a regular file.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool is_at_start() const;
  /// How many bytes it read, which is 0 only at the end.
  [[nodiscard]] std::size_t read(std::span<char> target) const;
  /// Safe on several threads at once. Call `seek` before the next `read`.
  [[nodiscard]] std::size_t read_at(std::size_t offset, std::span<char> target) const;
  void seek(std::size_t offset) const;

 private:
  /// macOS and Windows refuse a count that needs more than 31 bits.
  static constexpr std::size_t longest_read = std::size_t{1} << 30;

  bool is_borrowed_;
  int descriptor_;
};

/// False too if the process cannot be seen, as from inside a container.
[[nodiscard]] bool is_running(std::int64_t process_id);

/// Advice that the whole block will soon be written.
void prefer_large_pages(std::span<char> block);

/// Advice for a process that lives long: hold on to little freed memory.
void keep_heap_small();

/// Gives freed memory back to the system, if the allocator would keep it.
void trim_heap();

}  // namespace inferex::platform
