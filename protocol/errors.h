#pragma once

#include <stdexcept>
#include <string>

namespace inferex::protocol {

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
  cancelled = -32800,
  request_failed = -32803,
};

/// Thrown by a handler, it becomes the reply to the request.
struct RpcError : std::runtime_error {
  RpcError(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

}  // namespace inferex::protocol
