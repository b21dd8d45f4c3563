// Keeps the server's documents in step with the editor's.
#include <utility>

#include "server/lsp/interaction.h"
#include "server/lsp/session.h"

namespace inferex::server {
namespace {

using protocol::Field;

void open(Documents& documents, const Field& document) {
  documents.open(document["uri"].string(), document["languageId"].string_or(""),
                 document["version"].integer(), document["text"].string());
}

/// All the changes are read before any is applied, so a malformed message changes nothing.
void change(Session& session, const Field& params) {
  std::vector<Change> changes;
  for (const Field& item : params["contentChanges"].items()) {
    const Field range = item["range"];
    changes.push_back({range ? std::optional(range.range()) : std::nullopt, item["text"].string()});
  }
  const Field document = params["textDocument"];
  const std::string uri(document["uri"].string());
  session.documents.change(uri, document["version"].integer(), changes);
  put_out_lights(session, uri);
  if (Document* changed = session.documents.find(uri); changed != nullptr && changed->after_change)
    std::exchange(changed->after_change, {})();
}

}  // namespace

void add_sync(Session& session) {
  protocol::Connection& connection = session.connection;
  Documents& documents = session.documents;
  connection.on_notification("textDocument/didOpen",
                             [&](const Field& params) { open(documents, params["textDocument"]); });
  connection.on_notification("textDocument/didChange",
                             [&](const Field& params) { change(session, params); });
  connection.on_notification("textDocument/didClose", [&](const Field& params) {
    const std::string uri(params["textDocument"]["uri"].string());
    put_out_lights(session, uri);
    documents.close(uri);
  });
  connection.on_refused_notification([&](const Field& params, const std::string& reason) {
    const Field document = params["textDocument"];
    if (document["version"]) documents.refuse(document["uri"].string(), reason);
  });
}

}  // namespace inferex::server
