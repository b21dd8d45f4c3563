// The state of one connection to an editor. Only the event loop's tasks may touch it.
#pragma once

#include <string>
#include <string_view>

#include "protocol/connection.h"
#include "protocol/event_loop.h"
#include "server/lsp/documents.h"
#include "server/lsp/jobs.h"
#include "server/lsp/memory.h"
#include "server/lsp/settings.h"

namespace inferex::server {

struct Client {
  bool runs_command_links = false;
  bool is_neovim = false;
  /// Opens the client's own picker, if it has one.
  std::string choose_command;
};

enum class Severity { warning = 2, info = 3 };

struct Session {
  Session(int input, int output);

  /// Like `connection.on_request`, but bad input becomes an error that the client can show.
  void on_request(std::string_view method, protocol::Connection::RequestHandler handler);
  void show_message(Severity severity, std::string_view text);

  protocol::EventLoop loop;
  MemoryTrimmer memory{loop};
  protocol::Connection connection;
  Jobs jobs{loop, connection};
  Client client;
  Settings settings;
  Documents documents;
};

// Each adds its handlers to the session.
void add_sync(Session& session);
void add_code_actions(Session& session);
void add_commands(Session& session);
void add_hover(Session& session);
void add_custom_requests(Session& session);

}  // namespace inferex::server
