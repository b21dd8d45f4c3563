// The log, on standard error or in a file. Only the event loop's tasks may use it.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace inferex::protocol {

/// Only `trace` may hold a document's text.
enum class LogLevel { trace, debug, info, warn, error, off };

[[nodiscard]] std::optional<LogLevel> log_level_named(std::string_view name);

/// An empty path means standard error. Throws std::exception if the file cannot be opened.
void configure_log(LogLevel level, const std::string& path);

/// Writes the parts as one line, with control characters escaped.
void log(LogLevel level, std::initializer_list<std::string_view> parts);

}  // namespace inferex::protocol
