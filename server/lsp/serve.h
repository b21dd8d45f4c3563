#pragma once

#include <cstdint>
#include <optional>

namespace inferex::server {

/// Runs the language server on the standard streams, and returns its exit status. It ends with the
/// editor's process, if that is given.
[[nodiscard]] int serve(std::optional<std::int64_t> editor_process);

}  // namespace inferex::server
