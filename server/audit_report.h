// An audit as text and as JSON, for the command line and the server alike.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "engine/audit/audit.h"
#include "server/host/literal.h"

namespace inferex::server {

/// Takes one character, or "tab". Throws InputError.
[[nodiscard]] char parse_delimiter(std::string_view name);

/// "2,000 lines: 36 formats and 3 odd lines"
[[nodiscard]] std::string summary_of(const Audit& audit);

/// Its text on one line, and why it is odd.
[[nodiscard]] std::string label_of(const OddEntry& odd);

/// The summary, each format with its first line, and the odd lines. Lines are numbered from 1.
[[nodiscard]] std::string table_of(const Audit& audit, Host host);

/// The result of `inferex/formats`.
[[nodiscard]] nlohmann::json audit_json(const Audit& audit, Host host);
[[nodiscard]] std::string audit_json_text(const Audit& audit, Host host);

}  // namespace inferex::server
