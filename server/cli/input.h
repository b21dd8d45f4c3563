#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inferex::server {

/// The lines of a UTF-8 file that are not blank, as views into one copy of its bytes.
class InputLines {
 public:
  InputLines() = default;
  /// "-" is standard input. Throws InputError or LimitError.
  explicit InputLines(const std::string& path);

  [[nodiscard]] std::span<const std::string_view> lines() const { return lines_; }
  [[nodiscard]] std::size_t count_ending_in_space() const { return ending_in_space_; }
  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  bool map(int descriptor);
  void read(int descriptor);
  void split();
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  std::shared_ptr<void> storage_;
  std::string_view bytes_;
  std::vector<std::string_view> lines_;
  std::size_t ending_in_space_ = 0;
};

}  // namespace inferex::server
