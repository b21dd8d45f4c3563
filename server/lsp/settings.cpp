#include "server/lsp/settings.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

#include "protocol/platform/system.h"
#include "server/limits.h"

namespace inferex::server {
namespace {

using protocol::Field;

struct Setting {
  std::string_view name;
  bool overridable;
  /// An absent value restores the default.
  void (*read)(Settings& settings, const Field& value);
};

bool is_automatic(const Field& value) { return value.string_or("auto") == "auto"; }

/// No shell has read the setting, so a leading `~` is still there.
std::string path_of(const Field& value) {
  const std::string_view path = value.string_or("");
  if (!path.starts_with('~')) return std::string(path);
  const char* home = std::getenv(platform::home_variable);
  if (home == nullptr || !path.starts_with("~/"))
    value.reject(std::string("a full path, or start with ~/ where ") + platform::home_variable +
                 " is set");
  return home + std::string(path.substr(1));
}

constexpr std::array<Setting, 7> all_settings = {{
    {"dialect", true,
     [](Settings& settings, const Field& value) {
       settings.host.dialect =
           is_automatic(value) ? std::nullopt : std::optional(parse_dialect(value.string()));
     }},
    {"literal", true,
     [](Settings& settings, const Field& value) {
       settings.host.literal =
           is_automatic(value) ? std::nullopt : std::optional(parse_literal(value.string()));
     }},
    {"anchors", true,
     [](Settings& settings, const Field& value) { settings.anchors = value.boolean_or(true); }},
    {"top", true,
     [](Settings& settings, const Field& value) {
       settings.top = value ? value.integer_between(1, limits::shown_candidates) : Settings().top;
     }},
    {"hoverOnSelection", false,
     [](Settings& settings, const Field& value) {
       settings.hover_on_selection = value.boolean_or(true);
     }},
    {"logFile", false,
     [](Settings& settings, const Field& value) { settings.log_file = path_of(value); }},
    {"logLevel", false,
     [](Settings& settings, const Field& value) {
       const auto level = protocol::log_level_named(value.string_or("warn"));
       if (!level) value.reject("off, error, warn, info, debug or trace");
       settings.log_level = *level;
     }},
}};

}  // namespace

bool Settings::are_among(const Field& values) {
  return std::any_of(all_settings.begin(), all_settings.end(),
                     [&](const Setting& setting) { return values.has(setting.name); });
}

std::vector<std::string> Settings::update(const Field& values) {
  std::vector<std::string> problems;
  for (const Setting& setting : all_settings) {
    try {
      if (values.has(setting.name)) setting.read(*this, values[setting.name]);
    } catch (const std::runtime_error& error) {
      problems.push_back(std::string("a setting is ignored: ") + error.what());
    }
  }
  return problems;
}

Settings Settings::overridden_by(const Field& params) const {
  Settings settings = *this;
  for (const Setting& setting : all_settings) {
    const Field value = params[setting.name];
    if (setting.overridable && value) setting.read(settings, value);
  }
  return settings;
}

Style Settings::style_for(std::string_view language_id) const {
  return {.host = host.applied_to(host_of(language_id)), .anchors = anchors, .top = top};
}

}  // namespace inferex::server
