// Keeps the settings in step with the editor's, whether it sends them or waits to be asked.
#include <nlohmann/json.hpp>

#include "server/lsp/session.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;

constexpr const char* section = "inferex";
constexpr const char* change_method = "workspace/didChangeConfiguration";

Field own_part(const Field& values) {
  return values[section].is_object() ? values[section] : values;
}

void pull(Session& session) {
  if (!session.client.gives_configuration) return;
  Json params;
  params["items"].emplace_back()["section"] = section;
  session.connection.request("workspace/configuration", params,
                             [&session](const Field& result, bool failed) {
                               if (failed || !result.json().is_array()) return;
                               for (const Field& values : result.items())
                                 configure(session, values);
                             });
}

void ask_for_changes(Session& session) {
  if (!session.client.registers_configuration) return;
  Json params;
  params["registrations"].push_back(
      {{"id", section}, {"method", change_method}, {"registerOptions", {{"section", section}}}});
  session.connection.request("client/registerCapability", params, [](const Field&, bool) {});
}

}  // namespace

void configure(Session& session, const Field& values) {
  if (!Settings::are_among(own_part(values))) return;
  Settings& settings = session.settings;
  auto problems = settings.update(own_part(values));
  try {
    protocol::configure_log(settings.log_level, settings.log_file);
  } catch (const std::exception& error) {
    problems.push_back(std::string("\"logFile\" is ignored: ") + error.what());
    settings.log_file.clear();
  }
  // An editor may give the same values by all three routes.
  if (problems == session.setting_problems) return;
  for (const std::string& problem : problems) session.show_message(Severity::warning, problem);
  session.setting_problems = std::move(problems);
}

void add_configuration(Session& session) {
  session.connection.on_notification("initialized", [&session](const Field&) {
    ask_for_changes(session);
    pull(session);
  });
  session.connection.on_notification(change_method, [&session](const Field& params) {
    const Field values = params["settings"];
    Settings::are_among(own_part(values)) ? configure(session, values) : pull(session);
  });
}

}  // namespace inferex::server
