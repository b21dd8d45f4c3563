#include "server/lsp/serve.h"

#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "protocol/platform/system.h"
#include "server/lsp/commands.h"
#include "server/lsp/pairing.h"
#include "server/lsp/presentation.h"
#include "server/lsp/repairs.h"
#include "server/lsp/session.h"
#include "server/lsp/typed_regex.h"
#include "server/version.h"

namespace inferex::server {
namespace {

using protocol::Encoding;
using protocol::Field;
using protocol::Json;
using protocol::Reply;

/// How long requests may still take after `exit` or the end of the input, as when a script pipes
/// them in.
constexpr std::chrono::milliseconds last_chance{500};

Encoding negotiate_encoding(const Field& offered) {
  if (!offered.json().is_array()) return Encoding::utf16;
  for (const Field& name : offered.items()) {
    if (const auto encoding = protocol::encoding_named(name.string())) return *encoding;
  }
  return Encoding::utf16;
}

Json capabilities(Encoding encoding, const Client& client) {
  Json json;
  json["positionEncoding"] = name_of(encoding);
  json["textDocumentSync"]["openClose"] = true;
  json["textDocumentSync"]["change"] = 2;  // Incremental
  json["hoverProvider"] = true;
  json["codeActionProvider"] = client.takes_action_literals
                                   ? Json{{"codeActionKinds", Json::array({action_kind})}}
                                   : Json(true);
  json["executeCommandProvider"]["commands"] = commands::all;
  json["executeCommandProvider"]["workDoneProgress"] = true;
  return json;
}

void stop(Session& session) {
  session.jobs.cancel_all();
  session.connection.cancel_all();
  session.loop.finish();
}

void wind_down(Session& session) {
  session.loop.after(last_chance, [&session] { stop(session); });
  // Not at once: the last reply may be sent from the middle of other work.
  session.connection.when_all_answered(
      [&session] { session.loop.after({}, [&session] { stop(session); }); });
}

void initialize(Session& session, const Field& params, const Reply& reply) {
  const Field offered = params["capabilities"];
  const Encoding encoding = negotiate_encoding(offered["general"]["positionEncodings"]);
  session.documents.set_encoding(encoding);
  session.jobs.allow_own_progress(offered["window"]["workDoneProgress"].is_true());
  session.client = Client(params);
  if (const Field editor = params["processId"]) {
    session.loop.on_process_exit(editor.integer(), [&session] { stop(session); });
  }
  configure(session, params["initializationOptions"]);
  protocol::log(protocol::LogLevel::info,
                {"inferex ", version(), ", positions in ", name_of(encoding)});

  Json result;
  result["capabilities"] = capabilities(encoding, session.client);
  result["serverInfo"]["name"] = "inferex";
  result["serverInfo"]["version"] = version();
  reply.send(result);
}

void add_lifecycle(Session& session) {
  session.on_request("initialize", std::bind_front(initialize, std::ref(session)));
  session.connection.on_notification("exit", [&](const Field&) { wind_down(session); });
}

}  // namespace

Session::Session(int input, int output)
    : loop(input, output), connection([this](std::string bytes) {
        loop.write(std::move(bytes));
        memory.note_activity();
      }) {}

void Session::on_request(std::string_view method, protocol::Connection::RequestHandler handler) {
  connection.on_request(
      method, [handler = std::move(handler)](const Field& params, const Reply& reply) {
        try {
          handler(params, reply);
        } catch (const protocol::RpcError& error) {
          // Passing through uncaught, it would leak a frame of ThreadSanitizer's own stack each
          // time.
          reply.fail(error.code, plain_message(error.what()));
        } catch (const InputError& error) {
          reply.fail(protocol::ErrorCode::invalid_params, plain_message(error.what()));
        } catch (const LimitError& error) {
          reply.fail(protocol::ErrorCode::request_failed, plain_message(error.what()));
        }
      });
}

void Session::show_message(Severity severity, std::string_view text) {
  Json params;
  params["type"] = severity;
  params["message"] = "Inferex: " + plain_message(text);
  connection.notify("window/showMessage", params);
}

int serve(std::optional<std::int64_t> editor_process) {
  platform::survive_closed_output();
  Session session(platform::standard_input, platform::standard_output);
  add_lifecycle(session);
  if (editor_process) session.loop.on_process_exit(*editor_process, [&] { stop(session); });
  add_configuration(session);
  add_sync(session);
  add_code_actions(session);
  add_commands(session);
  add_hover(session);
  add_typed_regex_requests(session);
  add_pairing(session);
  add_repairs(session);
  add_custom_requests(session);
  add_rewrite_requests(session);
  add_formats_request(session);
  add_find_requests(session);
  session.loop.run(
      [&](std::string_view bytes) {
        session.connection.receive(bytes);
        session.memory.note_activity();
      },
      [&] { wind_down(session); });
  return session.connection.is_shut_down() ? 0 : 1;
}

}  // namespace inferex::server
