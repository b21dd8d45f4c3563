#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inferex::protocol {

/// Shrinks a stream of JSON, in constant memory, to its outer objects: arrays, deep objects and
/// long strings become null. A message that is too big to read still yields its id, method and URI.
class Outline {
 public:
  void feed(std::string_view json);
  [[nodiscard]] const std::string& json() const { return kept_; }

 private:
  void feed_string(char c);
  void feed_structure(char c);
  void keep(std::string_view text);

  std::string kept_;
  std::string string_;
  std::size_t kept_depth_ = 0;
  std::size_t dropped_depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace inferex::protocol
