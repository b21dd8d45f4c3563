#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/position.h"

namespace inferex::protocol {

using Json = nlohmann::json;

/// A value in a received message, which it keeps alive. Reading it as the wrong type throws an
/// RpcError that names it. A null value counts as absent.
class Field {
 public:
  Field() = default;
  /// `name` must outlive the field, as a literal does.
  Field(std::shared_ptr<const Json> value, std::string_view name);

  /// A member, which is absent if this is not an object.
  [[nodiscard]] Field operator[](std::string_view key) const;
  [[nodiscard]] explicit operator bool() const;
  /// Whether the member is there at all, even as null.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] bool is_true() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] const Json& json() const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::size_t integer_between(std::size_t low, std::size_t high) const;
  [[nodiscard]] std::string_view string() const;
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<std::string_view> strings() const;
  /// Negative numbers count as 0.
  [[nodiscard]] Position position() const;
  /// Its ends are put in order.
  [[nodiscard]] Range range() const;
  [[nodiscard]] std::vector<Range> ranges() const;

  [[nodiscard]] bool boolean_or(bool absent) const { return *this ? boolean() : absent; }
  [[nodiscard]] std::string_view string_or(std::string_view absent) const {
    return *this ? string() : absent;
  }

  /// Throws, saying that the field must be what is `expected`.
  [[noreturn]] void reject(std::string_view expected) const;

 private:
  std::shared_ptr<const Json> value_;
  std::string_view name_;
};

void to_json(Json& json, const Position& position);
void to_json(Json& json, const Range& range);
void to_json(Json& json, const TextEdit& edit);

}  // namespace inferex::protocol
