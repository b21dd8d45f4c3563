// What finding by example gave, as the command line and the server both tell it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "engine/extract/extract.h"
#include "server/host/languages.h"

namespace inferex::server {

/// "12 values in 10 lines"
[[nodiscard]] std::string summary_of(std::span<const Place> values);

/// One a line, with no break after the last.
[[nodiscard]] std::string texts_of(std::span<const Place> values,
                                   std::span<const std::string_view> lines);

/// The result of `inferex/extract`.
[[nodiscard]] nlohmann::json extracted_json(const Extracted& found, const ExtractRequest& request);

/// The same for the command line, where `indexes` says where each line is in the file.
[[nodiscard]] std::string extracted_json_text(const Extracted& found, const ExtractRequest& request,
                                              Host host, std::span<const std::uint32_t> indexes);

}  // namespace inferex::server
