#include "protocol/screening.h"

#include <utf8proc.h>

#include <charconv>
#include <cstdint>
#include <utility>

namespace inferex::protocol {
namespace {

constexpr std::size_t escape_size = 6;  // \uXXXX

/// The code unit of the `\u` escape that starts the text; 0 if there is none.
std::uint16_t escaped_unit(std::string_view text) {
  if (text.size() < escape_size || !text.starts_with("\\u")) return 0;
  std::uint16_t unit = 0;
  std::from_chars(text.data() + 2, text.data() + escape_size, unit, 16);
  return unit;
}

bool is_high_surrogate(std::uint16_t unit) { return (unit & 0xFC00) == 0xD800; }
bool is_low_surrogate(std::uint16_t unit) { return (unit & 0xFC00) == 0xDC00; }

/// One pass over the JSON, which copies nothing until it meets something to repair.
class Screener {
 public:
  explicit Screener(std::string_view json) : json_(json) {}

  /// Returns the limit that the JSON passes, if any.
  std::string scan() {
    std::size_t depth = 0;
    std::size_t values = 0;
    while (at_ < json_.size()) {
      const char c = json_[at_++];
      if (c == '"') scan_string();
      if ((c == '}' || c == ']') && depth > 0) --depth;
      const bool opens = c == '{' || c == '[';
      if (opens && ++depth > limits::json_depth) {
        return "the JSON nesting is over the limit of " + std::to_string(limits::json_depth) +
               " levels";
      }
      if ((opens || c == ',') && ++values > limits::json_values) {
        return "the message is over the limit of " + std::to_string(limits::json_values) +
               " JSON values";
      }
    }
    return {};
  }

  [[nodiscard]] bool changed() const { return copied_ > 0; }
  [[nodiscard]] bool substituted() const { return substituted_; }
  std::string take_repaired() { return std::move(repaired_.append(json_.substr(copied_))); }

 private:
  void scan_string() {
    while (at_ < json_.size() && json_[at_] != '"') {
      const auto byte = static_cast<unsigned char>(json_[at_]);
      if (byte == '\\') {
        scan_escape();
      } else if (byte >= 0x80) {
        scan_multibyte();
      } else if (byte < ' ') {
        replace(1, byte);
      } else {
        ++at_;
      }
    }
    ++at_;
  }

  void scan_escape() {
    const std::uint16_t unit = escaped_unit(json_.substr(at_));
    if (is_high_surrogate(unit) &&
        is_low_surrogate(escaped_unit(json_.substr(at_ + escape_size)))) {
      at_ += 2 * escape_size;
    } else if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
      replace(escape_size, substitute);
    } else {
      at_ += 2;
    }
  }

  void scan_multibyte() {
    utf8proc_int32_t code_point = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(json_.data() + at_),
                         static_cast<utf8proc_ssize_t>(json_.size() - at_), &code_point);
    if (size > 0) {
      at_ += static_cast<std::size_t>(size);
    } else {
      replace(1, substitute);
    }
  }

  void replace(std::size_t size, unsigned char control) {
    constexpr std::string_view hex = "0123456789abcdef";
    repaired_.append(json_.substr(copied_, at_ - copied_)).append("\\u00");
    repaired_ += {hex[control >> 4], hex[control & 0xF]};
    copied_ = at_ += size;
    substituted_ |= control == substitute;
  }

  std::string_view json_;
  std::size_t at_ = 0;
  std::size_t copied_ = 0;
  std::string repaired_;
  bool substituted_ = false;
};

}  // namespace

bool screen(Frame& frame) {
  Screener screener(frame.body);
  if (std::string limit = screener.scan(); !limit.empty()) {
    frame.refuse(std::move(limit));
    return false;
  }
  if (screener.changed()) frame.body = screener.take_repaired();
  return screener.substituted();
}

}  // namespace inferex::protocol
