// nlohmann_json reads the structure, and sees each string as "". The strings are read here, since
// they need repairs, and are nearly all the bytes of a large message.
#include "protocol/message.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <new>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "protocol/packed_strings.h"
#include "protocol/platform/system.h"

namespace inferex::protocol {
namespace {

using Json = nlohmann::json;

constexpr std::size_t fewest_packed = 10'000;

/// Takes a `\uXXXX` from the start of the text, if one is there.
std::optional<std::uint16_t> take_code_unit(std::string_view& text) {
  constexpr std::size_t size = 6;
  if (text.size() < size || !text.starts_with("\\u")) return std::nullopt;
  std::uint16_t unit = 0;
  const char* const end = text.data() + size;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  text.remove_prefix(size);
  return unit;
}

bool is_high_surrogate(std::uint16_t unit) { return (unit & 0xFC00) == 0xD800; }
bool is_low_surrogate(std::uint16_t unit) { return (unit & 0xFC00) == 0xDC00; }

/// How many bytes at the start are ASCII other than a quote or a backslash.
std::size_t plain_length(std::string_view text) {
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  std::size_t length = 0;
  for (std::uint64_t word = 0; length + sizeof word <= text.size(); length += sizeof word) {
    std::memcpy(&word, text.data() + length, sizeof word);
    // Only a byte of zero borrows, which sets its top bit.
    if (((word | ((word ^ '"' * ones) - ones) | ((word ^ '\\' * ones) - ones)) & 0x80 * ones) != 0)
      break;
  }
  const auto is_plain = [](unsigned char byte) {
    return byte < 0x80 && byte != '"' && byte != '\\';
  };
  while (length < text.size() && is_plain(text[length])) ++length;
  return length;
}

/// Goes through JSON a byte at a time, but from a string's opening quote straight to its closing
/// one.
class Cursor {
 public:
  explicit Cursor(std::string_view json) : rest_(json) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }
  [[nodiscard]] char byte() const { return rest_.front(); }
  [[nodiscard]] const std::string& last_string() const { return string_; }
  [[nodiscard]] bool substituted() const { return substituted_; }

  void advance() {
    in_string_ = !in_string_ && byte() == '"';
    rest_.remove_prefix(1);
    if (in_string_) read_string();
  }

 private:
  void read_string() {
    string_.clear();
    for (copy(plain_length(rest_)); !at_end() && byte() != '"'; copy(plain_length(rest_))) {
      if (byte() == '\\') {
        read_escape();
      } else {
        read_multibyte();
      }
    }
  }

  void read_escape() {
    constexpr std::string_view letters = R"(n"\/trbf)";
    constexpr std::string_view meanings = "\n\"\\/\t\r\b\f";
    if (const auto unit = take_code_unit(rest_)) return add_code_unit(*unit);
    const auto* const letter =
        rest_.size() < 2 ? letters.end() : std::ranges::find(letters, rest_[1]);
    if (letter == letters.end()) {
      rest_ = {};  // The string is never closed, which is a syntax error.
      return;
    }
    string_ += meanings[letter - letters.begin()];
    rest_.remove_prefix(2);
  }

  void add_code_unit(std::uint16_t unit) {
    utf8proc_int32_t code_point = unit;
    if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
      std::string_view after = rest_;
      const std::uint16_t low = take_code_unit(after).value_or(0);
      if (!is_high_surrogate(unit) || !is_low_surrogate(low)) return add_substitute();
      rest_ = after;
      code_point = 0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF);
    }
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(code_point, bytes.data());
    string_.append(reinterpret_cast<const char*>(bytes.data()), size);
  }

  void read_multibyte() {
    utf8proc_int32_t code_point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest_.data()),
                                       static_cast<utf8proc_ssize_t>(rest_.size()), &code_point);
    if (size > 0) return copy(size);
    rest_.remove_prefix(1);
    add_substitute();
  }

  void add_substitute() {
    string_ += substitute;
    substituted_ = true;
  }

  void copy(std::size_t size) {
    string_ += rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
  std::string string_;
  bool in_string_ = false;
  bool substituted_ = false;
};

/// A Cursor as the library takes its input. It is only ever compared with the end.
struct CursorIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  Cursor* cursor;

  char operator*() const { return cursor->byte(); }
  CursorIterator& operator++() {
    cursor->advance();
    return *this;
  }
  bool operator==(const CursorIterator&) const { return cursor->at_end(); }
};

/// Builds the value from the library's events and the Cursor's strings, within the limits.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  Builder(Json& root, const Cursor& cursor) : place_(&root), cursor_(cursor) {}

  /// The limit that stopped it, if any.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t&) override { return add(value); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(Json::object()); }
  bool start_array(std::size_t) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t, const std::string&, const Json::exception&) override {
    return false;
  }

  bool string(string_t&) override {
    if (!open_.empty()) pack_if_long(*open_.back());
    if (open_.empty() || !open_.back()->is_binary()) return add(cursor_.last_string());
    pack(cursor_.last_string(), open_.back()->get_binary());
    return count_value();
  }

  bool key(string_t&) override {
    place_ = &(*open_.back())[cursor_.last_string()];
    return true;
  }

 private:
  void pack_if_long(Json& list) {
    if (!list.is_array() || list.size() != fewest_packed) return;
    if (!std::ranges::all_of(list, &Json::is_string)) return;
    PackedStrings packed;
    // Room that is never used costs nothing, whereas growing would copy.
    packed.reserve(cursor_.bytes_left() + cursor_.bytes_left() / 4);
    platform::prefer_large_pages({reinterpret_cast<char*>(packed.data()), packed.capacity()});
    for (const Json& item : list) pack(item.get_ref<const std::string&>(), packed);
    list = Json::binary(std::move(packed));
  }

  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_binary())
      *open_.back() = Json(unpacked(open_.back()->get_binary()));
    if (!open_.empty() && open_.back()->is_array()) place_ = &open_.back()->emplace_back();
    *place_ = std::move(value);
    return count_value();
  }

  bool count_value() {
    return ++values_ <= limits::json_values ||
           refuse("the message is over the limit of " + std::to_string(limits::json_values) +
                  " JSON values");
  }

  bool open(Json container) {
    if (!add(std::move(container))) return false;
    open_.push_back(place_);
    return open_.size() <= limits::json_depth ||
           refuse("the JSON nesting is over the limit of " + std::to_string(limits::json_depth) +
                  " levels");
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  bool refuse(std::string reason) {
    refusal_ = std::move(reason);
    return false;
  }

  Json* place_;
  const Cursor& cursor_;
  std::vector<Json*> open_;
  std::size_t values_ = 0;
  std::string refusal_;
};

Message parse_message(std::string_view body, std::string& refusal) {
  auto json = std::make_shared<Json>();
  Cursor cursor(body);
  Builder builder(*json, cursor);
  if (!Json::sax_parse(CursorIterator{&cursor}, CursorIterator{&cursor}, &builder))
    *json = Json(Json::value_t::discarded);
  refusal = builder.refusal();
  return {std::move(json), cursor.substituted()};
}

}  // namespace

Message read_message(Frame& frame) {
  std::string refusal;
  try {
    Message message = parse_message(frame.body, refusal);
    if (refusal.empty()) return message;
  } catch (const std::bad_alloc&) {
    refusal = "there is not enough memory for the message";
  }
  frame.refuse(refusal);
  return parse_message(frame.body, refusal);
}

}  // namespace inferex::protocol
