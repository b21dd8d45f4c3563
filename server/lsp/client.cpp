#include "server/lsp/client.h"

#include <nlohmann/json.hpp>

#include "server/lsp/commands.h"

namespace inferex::server {
namespace {

/// The formats come in the order of the client's preference.
bool prefers_markdown(const protocol::Field& formats) {
  if (!formats.json().is_array()) return false;
  for (const protocol::Json& format : formats.json()) {
    if (format == "markdown" || format == "plaintext") return format == "markdown";
  }
  return false;
}

}  // namespace

Client::Client(const protocol::Field& params) {
  const protocol::Field offered = params["capabilities"];
  const protocol::Field workspace = offered["workspace"];
  shows_markdown = prefers_markdown(offered["textDocument"]["hover"]["contentFormat"]);
  takes_action_literals =
      offered["textDocument"]["codeAction"]["codeActionLiteralSupport"].is_object();
  takes_versioned_edits = workspace["workspaceEdit"]["documentChanges"].is_true();
  shows_documents = offered["window"]["showDocument"]["support"].is_true();
  gives_configuration = workspace["configuration"].is_true();
  registers_configuration = workspace["didChangeConfiguration"]["dynamicRegistration"].is_true();
  is_neovim = params["clientInfo"]["name"].string_or("") == "Neovim";

  const protocol::Field plugin = params["initializationOptions"]["client"];
  runs_command_links = plugin["commandLinks"].is_true();
  choose_command = plugin["chooseCommand"].string_or(commands::choose);
  refine_command = plugin["refineCommand"].string_or(commands::refine);
  test_command = plugin["testCommand"].string_or(commands::test);
  convert_command = plugin["convertCommand"].string_or(commands::convert);
  repeat_command = plugin["repeatCommand"].string_or(commands::repeat);
  find_command = plugin["findCommand"].string_or(commands::find);
  formats_command = plugin["formatsCommand"].string_or(commands::formats);
}

}  // namespace inferex::server
