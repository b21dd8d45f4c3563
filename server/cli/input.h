#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/platform/system.h"

namespace inferex::server {

/// If standard input is a terminal, asks the user to type `what`, and says how to end.
void prompt_for_typing(const std::string& what, const std::string& more = "");

/// The lines of a UTF-8 file that are not blank, as views into one copy of its bytes.
class InputLines {
 public:
  InputLines() = default;
  /// "-" is standard input. Throws InputError or LimitError.
  explicit InputLines(const std::string& path);

  [[nodiscard]] std::span<const std::string_view> lines() const { return lines_; }
  /// Where each of `lines` is in the file, counted from 0.
  [[nodiscard]] std::vector<std::uint32_t> line_indexes() const;
  [[nodiscard]] std::size_t count_ending_in_space() const { return ending_in_space_; }
  /// The whole file, with its blank lines.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] bool has_crlf() const { return has_crlf_; }
  /// Whether a byte order mark stands before the first of `lines`, on its line.
  [[nodiscard]] bool has_marked_line() const;
  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  void read(const platform::File& file);
  void split();
  /// False if that part of the file is not text.
  [[nodiscard]] bool add_lines(std::string_view part, std::string_view file, char line_break);
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  std::unique_ptr<char, decltype(&std::free)> storage_{nullptr, &std::free};
  std::string_view bytes_;
  std::vector<std::string_view> lines_;
  std::size_t ending_in_space_ = 0;
  bool has_crlf_ = false;
};

}  // namespace inferex::server
