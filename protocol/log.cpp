#include "protocol/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <array>
#include <memory>

#include "protocol/printable.h"

namespace inferex::protocol {
namespace {

constexpr std::size_t longest_part = 4096;

LogLevel threshold = LogLevel::warn;
/// Made on first use: most sessions log nothing.
std::unique_ptr<spdlog::logger> logger;

void log_to(spdlog::sink_ptr sink) {
  logger = std::make_unique<spdlog::logger>("inferex", std::move(sink));
  logger->set_level(spdlog::level::trace);
  logger->flush_on(spdlog::level::trace);
}

}  // namespace

std::optional<LogLevel> log_level_named(std::string_view name) {
  constexpr std::array<std::string_view, 6> names = {"trace", "debug", "info",
                                                     "warn",  "error", "off"};
  const auto* found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<LogLevel>(found - names.begin());
}

void configure_log(LogLevel level, const std::string& path) {
  threshold = level;
  logger.reset();
  if (!path.empty()) log_to(std::make_shared<spdlog::sinks::basic_file_sink_st>(path));
}

void log(LogLevel level, std::initializer_list<std::string_view> parts) {
  if (level < threshold) return;
  if (!logger) log_to(std::make_shared<spdlog::sinks::stderr_sink_st>());
  std::string line;
  for (const std::string_view part : parts) line += printable(part, longest_part);
  logger->log(static_cast<spdlog::level::level_enum>(level), spdlog::string_view_t(line));
}

}  // namespace inferex::protocol
