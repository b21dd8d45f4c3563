#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/field.h"
#include "protocol/log.h"
#include "server/lsp/answer.h"
#include "server/names.h"

namespace inferex::server {

struct Settings {
  HostChoice host;
  bool anchors = true;
  std::size_t top = 5;
  bool hover_on_selection = true;
  std::string log_file;
  protocol::LogLevel log_level = protocol::LogLevel::warn;

  [[nodiscard]] static bool are_among(const protocol::Field& values);

  /// Takes the good values, and returns a message for each bad one.
  [[nodiscard]] std::vector<std::string> update(const protocol::Field& values);

  /// With the dialect, literal, anchors and top that a request gives. Throws on a bad value.
  [[nodiscard]] Settings overridden_by(const protocol::Field& params) const;

  [[nodiscard]] Style style_for(std::string_view language_id) const;
};

}  // namespace inferex::server
