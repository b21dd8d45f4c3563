// Repairs in words and as JSON, for the command line and the server alike.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "engine/repair/repair.h"

namespace inferex::server {

/// `\d{2} → \d{1,2}, added \+?`, on one line. Empty if nothing was changed.
[[nodiscard]] std::string changes_of(const repair::Repair& repair);
/// `now accepts "1:00"`
[[nodiscard]] std::string effect_of(const repair::Repair& repair);

[[nodiscard]] nlohmann::json repair_json(const repair::Repair& repair);
/// In the shape of an inference.
[[nodiscard]] nlohmann::json repairs_json(const repair::Result& result);
[[nodiscard]] std::string repairs_json_text(const repair::Result& result);

}  // namespace inferex::server
