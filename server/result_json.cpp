#include "server/result_json.h"

#include <nlohmann/json.hpp>

namespace inferex::server {

using Json = nlohmann::json;

Json candidate_json(const Candidate& candidate) {
  Json json;
  json["regex"] = candidate.pattern.text;
  json["cost"] = candidate.hypothesis.cost;
  json["probability"] = candidate.hypothesis.probability;
  if (candidate.pattern.needs_unicode_flag) json["flags"] = "u";
  if (!candidate.difference.empty()) json["difference"] = candidate.difference;
  if (candidate.witness) {
    Json& witness = json["witness"];
    witness["text"] = candidate.witness->text;
    witness["matches"] = candidate.witness->matched_by_candidate;
  }
  if (!candidate.format_counts.empty()) json["formatCounts"] = candidate.format_counts;
  return json;
}

Json field_json(const CapturedField& field) {
  return {{"name", field.name}, {"regex", field.pattern}, {"values", field.values}};
}

Json result_json(const Result& result) {
  Json json;
  Json& candidates = json["candidates"] = Json::array();
  for (const Candidate& candidate : result.candidates)
    candidates.push_back(candidate_json(candidate));
  if (result.without_odd_line) json["withoutOddLine"] = candidate_json(*result.without_odd_line);
  if (result.every_line) json["everyLine"] = candidate_json(*result.every_line);
  for (const OddLine& odd : result.odd_lines) {
    json["oddLines"].push_back({{"index", odd.index}, {"kind", name_of(odd.kind)}});
  }
  for (const CapturedField& field : result.fields) json["fields"].push_back(field_json(field));
  if (!result.exported.empty())
    json["exported"] = {{"text", result.exported}, {"notes", result.export_notes}};
  if (result.question) json["question"]["text"] = *result.question;
  json["optimal"] = result.optimal;
  json["notes"] = result.notes;
  return json;
}

std::string result_json_text(const Result& result, Host host) {
  Json json = result_json(result);
  if (host.style != LiteralStyle::bare) {
    for (std::size_t i = 0; i < result.candidates.size(); ++i) {
      json["candidates"][i]["literal"] = host_literal(result.candidates[i].pattern, host).text;
    }
  }
  return json.dump(2, ' ', true, Json::error_handler_t::replace);
}

}  // namespace inferex::server
