// The JSON of `inferex/infer` and of `--json`.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "engine/infer/infer.h"
#include "server/host/literal.h"

namespace inferex::server {

[[nodiscard]] nlohmann::json candidate_json(const Candidate& candidate);
[[nodiscard]] nlohmann::json field_json(const CapturedField& field);
[[nodiscard]] nlohmann::json result_json(const Result& result);

/// With each candidate's `literal`, indented, and in ASCII alone.
[[nodiscard]] std::string result_json_text(const Result& result, Host host);

}  // namespace inferex::server
