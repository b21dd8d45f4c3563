#pragma once

#include <cstdint>
#include <string_view>

namespace inferex {

/// The same on every platform and with every library, unlike std::hash, so it may decide an answer.
[[nodiscard]] std::uint64_t stable_hash(std::string_view bytes);

}  // namespace inferex
