#include "protocol/field.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/errors.h"
#include "protocol/packed_strings.h"

namespace inferex::protocol {

Field::Field(std::shared_ptr<const Json> value, std::string_view name)
    : value_(std::move(value)), name_(name) {}

Field Field::operator[](std::string_view key) const {
  if (!is_object()) return {nullptr, key};
  const auto member = value_->find(key);
  if (member == value_->end()) return {nullptr, key};
  return {{value_, &*member}, key};
}

Field::operator bool() const { return value_ && !value_->is_null(); }

bool Field::has(std::string_view key) const { return (*this)[key].value_ != nullptr; }

bool Field::is_true() const { return json().is_boolean() && boolean(); }

bool Field::is_object() const { return json().is_object(); }

const Json& Field::json() const {
  static const Json absent;
  return value_ ? *value_ : absent;
}

bool Field::boolean() const {
  if (!json().is_boolean()) reject("true or false");
  return value_->get<bool>();
}

std::int64_t Field::integer() const {
  // Some clients write "the end of the line" as a huge floating-point number.
  constexpr double largest = 0x1p53;
  if (!json().is_number()) reject("an integer");
  const auto number = value_->get<double>();
  if (number != std::floor(number)) reject("an integer");
  return static_cast<std::int64_t>(std::clamp(number, -largest, largest));
}

std::size_t Field::integer_between(std::size_t low, std::size_t high) const {
  const std::int64_t number = integer();
  if (std::cmp_less(number, low) || std::cmp_greater(number, high)) {
    reject("from " + std::to_string(low) + " to the limit of " + std::to_string(high));
  }
  return static_cast<std::size_t>(number);
}

std::string_view Field::string() const {
  if (!json().is_string()) reject("a string");
  return value_->get_ref<const std::string&>();
}

std::vector<Field> Field::items() const {
  if (!json().is_array()) reject("an array");
  std::vector<Field> items;
  items.reserve(value_->size());
  for (const Json& item : *value_)
    items.emplace_back(std::shared_ptr<const Json>(value_, &item), name_);
  return items;
}

std::vector<std::string_view> Field::strings() const {
  if (json().is_binary()) return unpacked(value_->get_binary());
  if (!json().is_array()) reject("an array of strings");
  std::vector<std::string_view> strings;
  strings.reserve(value_->size());
  for (const Json& item : *value_) {
    if (!item.is_string()) reject("an array of strings");
    strings.emplace_back(item.get_ref<const std::string&>());
  }
  return strings;
}

Position Field::position() const {
  if (!is_object()) reject("a position");
  const auto read = [&](std::string_view key) {
    return static_cast<std::size_t>(std::max<std::int64_t>((*this)[key].integer(), 0));
  };
  return {read("line"), read("character")};
}

Range Field::range() const {
  if (!is_object()) reject("a range");
  const Position start = (*this)["start"].position();
  const Position end = (*this)["end"].position();
  return {std::min(start, end), std::max(start, end)};
}

std::vector<Range> Field::ranges() const {
  std::vector<Range> ranges;
  for (const Field& item : items()) ranges.push_back(item.range());
  if (ranges.empty()) reject("one range or more");
  return ranges;
}

void Field::reject(std::string_view expected) const {
  throw RpcError(ErrorCode::invalid_params,
                 "\"" + std::string(name_) + "\" must be " + std::string(expected));
}

void to_json(Json& json, const Position& position) {
  json["line"] = position.line;
  json["character"] = position.character;
}

void to_json(Json& json, const Range& range) {
  json["start"] = range.start;
  json["end"] = range.end;
}

void to_json(Json& json, const TextEdit& edit) {
  json["range"] = edit.range;
  json["newText"] = edit.new_text;
}

}  // namespace inferex::protocol
