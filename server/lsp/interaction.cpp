#include "server/lsp/interaction.h"

#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "server/lsp/presentation.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::TextEdit;

protocol::Position end_of(const TextEdit& edit, protocol::Text text) {
  const std::size_t begin = text.span_of(edit.range).begin;
  text.replace(edit.range, edit.new_text);
  return text.position_of(begin + edit.new_text.size());
}

/// Samples that stayed selected would be lost to the next key.
void move_cursor(Session& session, const std::string& uri, protocol::Position position) {
  if (!session.client.shows_documents) return;
  const Json params = {
      {"uri", uri}, {"takeFocus", true}, {"selection", protocol::Range{position, position}}};
  session.connection.request("window/showDocument", params, [](const Field&, bool) {});
}

}  // namespace

void send_edits(Session& session, const std::string& uri, std::span<const TextEdit> edits,
                Cursor cursor) {
  const Document& document = session.documents.with_text(uri);
  Json params;
  params["label"] = "Inferex";
  if (session.client.takes_versioned_edits) {
    Json& change = params["edit"]["documentChanges"].emplace_back();
    change["textDocument"]["uri"] = uri;
    change["textDocument"]["version"] = document.version.value_or(0);
    change["edits"] = edits;
  } else {
    params["edit"]["changes"][uri] = edits;
  }
  session.connection.request("workspace/applyEdit", params,
                             [&session, uri, cursor, end = end_of(edits.front(), document.text)](
                                 const Field& result, bool failed) {
                               if (failed || !result["applied"].is_true()) {
                                 if (Document* refusing = session.documents.find(uri))
                                   refusing->after_change = {};
                                 session.show_message(
                                     Severity::warning,
                                     "the editor refused the edit; has the document changed?");
                               } else if (cursor == Cursor::follows) {
                                 move_cursor(session, uri, end);
                               }
                             });
}

void ask_user(Session& session, const std::string& uri, const std::string& question,
              std::vector<Option> options, const std::function<void()>& on_dismissal) {
  Json params{{"type", Severity::info}, {"message", "Inferex: " + plain_message(question)}};
  for (const Option& option : options) params["actions"].push_back({{"title", option.title}});
  session.connection.request(
      "window/showMessageRequest", params,
      [&session, uri, question, on_dismissal, options = std::move(options),
       revision = session.documents.with_text(uri).revision](const Field& picked, bool failed) {
        // Other errors may mean that the user quit the prompt.
        const bool cannot_ask =
            failed && picked["code"].json() == Json(protocol::ErrorCode::method_not_found);
        Document* document = session.documents.find(uri, revision);
        if (cannot_ask && document != nullptr) {
          document->prompt = {options};
          return session.show_message(Severity::info,
                                      question + " · open the code actions again to pick");
        }
        for (const Option& option : options) {
          if (picked["title"].json() == Json(option.title)) return take_option(session, option);
        }
        if (on_dismissal) on_dismissal();
      });
}

void take_option(Session& session, const Option& option) {
  try {
    if (option.take) option.take();
  } catch (const InputError& error) {
    session.show_message(Severity::warning, error.what());
  }
}

void light_up(Session& session, const std::string& uri, Lights lights) {
  Document* document = session.documents.find(uri);
  if (document == nullptr || (document->lights.places.empty() && lights.places.empty())) return;
  Json diagnostics = Json::array();
  for (const auto& [range, message] : lights.places) {
    diagnostics.push_back({{"range", range},
                           {"severity", lights.are_faults ? Severity::warning : Severity::info},
                           {"source", "Inferex"},
                           {"message", plain_message(message)}});
  }
  document->lights = std::move(lights);
  session.connection.notify("textDocument/publishDiagnostics",
                            {{"uri", uri}, {"diagnostics", std::move(diagnostics)}});
}

void put_out_lights(Session& session, const std::string& uri) { light_up(session, uri, {}); }

}  // namespace inferex::server
