#pragma once

namespace inferex::server {

/// Runs the language server on the standard streams, and returns its exit status.
[[nodiscard]] int serve();

}  // namespace inferex::server
