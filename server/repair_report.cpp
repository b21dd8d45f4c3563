#include "server/repair_report.h"

#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/wording.h"

namespace inferex::server {

std::string changes_of(const repair::Repair& repair) {
  constexpr std::size_t longest_part = 60;
  constexpr std::size_t longest_repeated = 24;
  if (repair.resort == repair::Resort::branch) return "added a whole branch, written from scratch";
  // A space at either end would not be seen.
  const auto shown = [](const std::string& part) {
    const std::string text = protocol::printable(part, longest_part);
    return part.starts_with(' ') || part.ends_with(' ') ? '"' + text + '"' : text;
  };
  std::string text;
  for (const auto& [before, after] : repair.changes) {
    if (!text.empty()) text += ", ";
    text += before.empty() ? "added " : after.empty() ? "removed " : "";
    text += shown(before);
    if (!before.empty() && !after.empty()) text += " → ";
    // A long part that is only wrapped need not be read twice.
    const std::size_t kept =
        before.size() > longest_repeated ? after.find(before) : std::string::npos;
    text += shown(kept == std::string::npos ? after
                                            : std::string(after).replace(kept, before.size(), "…"));
  }
  if (repair.resort == repair::Resort::exclusion)
    text += "· no rule was found, so lines like these still match";
  return text;
}

std::string effect_of(const repair::Repair& repair) {
  return joined({repair.gained ? "now accepts " + excerpt(*repair.gained) : "",
                 repair.lost ? "now rejects " + excerpt(*repair.lost) : ""});
}

nlohmann::json repair_json(const repair::Repair& repair) {
  nlohmann::json json;
  json["regex"] = repair.regex;
  json["cost"] = repair.cost;
  json["probability"] = repair.probability;
  json["draft"] = repair.draft;
  nlohmann::json& changes = json["changes"] = nlohmann::json::array();
  for (const auto& [before, after] : repair.changes) {
    nlohmann::json& change = changes.emplace_back();
    change["before"] = before;
    change["after"] = after;
  }
  if (repair.resort != repair::Resort::none)
    json["lastResort"] = repair.resort == repair::Resort::branch ? "branch" : "exclusion";
  if (repair.gained) json["accepts"] = *repair.gained;
  if (repair.lost) json["rejects"] = *repair.lost;
  return json;
}

nlohmann::json repairs_json(const repair::Result& result) {
  nlohmann::json json;
  nlohmann::json& candidates = json["candidates"] = nlohmann::json::array();
  for (const repair::Repair& repair : result.repairs) candidates.push_back(repair_json(repair));
  json["optimal"] = false;
  json["notes"] = result.notes;
  return json;
}

std::string repairs_json_text(const repair::Result& result) {
  return repairs_json(result).dump(2, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace inferex::server
