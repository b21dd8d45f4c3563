#pragma once

#include <string_view>

namespace inferex::server {

[[nodiscard]] std::string_view version();

}  // namespace inferex::server
