#include "server/extract_report.h"

#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "protocol/position.h"
#include "server/host/literal.h"

namespace inferex::server {

std::string summary_of(std::span<const Place> values) {
  std::size_t lines = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    lines += i == 0 || values[i].line != values[i - 1].line ? 1 : 0;
  return counted(values.size(), "value") +
         (lines == values.size() ? "" : " in " + counted(lines, "line"));
}

std::string texts_of(std::span<const Place> values, std::span<const std::string_view> lines) {
  std::string text;
  for (const Place& value : values)
    text.append(lines[value.line].substr(value.start, value.end - value.start)).push_back('\n');
  if (!text.empty()) text.pop_back();
  return text;
}

nlohmann::json extracted_json(const Extracted& found, const ExtractRequest& request) {
  using Json = nlohmann::json;
  Json json;
  Json& candidates = json["candidates"] = Json::array();
  for (const Extractor& candidate : found.candidates) {
    Json& entry = candidates.emplace_back();
    entry["regex"] = candidate.pattern.text;
    entry["probability"] = candidate.probability;
    entry["group"] = candidate.group;
    if (candidate.pattern.needs_unicode_flag) entry["flags"] = "u";
  }
  json["notes"] = found.notes;
  if (!request.lists_values) return json;
  Json& values = json["values"] = Json::array();
  Place last{.line = request.lines.size()};
  std::size_t column = 0;
  for (const Place& value : found.values) {
    if (value.line != last.line) {
      last = {value.line};
      column = 0;
    }
    const auto advance = [&](std::size_t from, std::size_t to) {
      return column += protocol::count_units(request.lines[value.line].substr(from, to - from),
                                             protocol::Encoding::utf32);
    };
    Json& span = values.emplace_back();
    span["line"] = value.line;
    span["start"] = advance(last.end, value.start);
    span["end"] = advance(value.start, value.end);
    last = value;
  }
  return json;
}

std::string extracted_json_text(const Extracted& found, const ExtractRequest& request, Host host,
                                std::span<const std::uint32_t> indexes) {
  nlohmann::json json = extracted_json(found, request);
  for (std::size_t i = 0; i < found.candidates.size() && host.style != LiteralStyle::bare; ++i)
    json["candidates"][i]["literal"] = host_literal(found.candidates[i].pattern, host).text;
  for (std::size_t i = 0; i < found.values.size(); ++i) {
    json["values"][i]["line"] = indexes[found.values[i].line];
    json["values"][i]["text"] = texts_of({&found.values[i], 1}, request.lines);
  }
  return json.dump(2, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace inferex::server
