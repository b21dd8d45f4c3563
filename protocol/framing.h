// The base protocol: a Content-Length header, a blank line, then that many bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/limits.h"
#include "protocol/outline.h"

namespace inferex::protocol {

struct Frame {
  /// Of a refused frame, only its Outline.
  std::string body;
  /// Why the frame cannot be served; usually empty.
  std::string refusal;

  void refuse(std::string reason);
  bool operator==(const Frame&) const = default;
};

/// Cuts a stream into frames, however its bytes arrive. After garbage it finds the next header.
class FrameReader {
 public:
  explicit FrameReader(std::size_t max_body = limits::message_bytes) : max_body_(max_body) {}

  /// Returns the frames that these bytes complete.
  [[nodiscard]] std::vector<Frame> feed(std::string_view bytes);

 private:
  void read_header(std::string_view& bytes);
  void begin_body();
  void read_body(std::string_view& bytes);

  std::size_t max_body_;
  std::string header_;
  /// How many bytes of the body are still to come; unset while in a header.
  std::optional<std::size_t> missing_;
  Frame frame_;
  Outline outline_;
};

[[nodiscard]] std::string framed(std::string_view body);

}  // namespace inferex::protocol
