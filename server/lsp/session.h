// The state of one connection to an editor. Only the event loop's tasks may touch it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/connection.h"
#include "protocol/event_loop.h"
#include "server/lsp/client.h"
#include "server/lsp/documents.h"
#include "server/lsp/jobs.h"
#include "server/lsp/memory.h"
#include "server/lsp/settings.h"

namespace inferex::server {

enum class Severity { warning = 2, info = 3 };

/// Where the cursor was last on a regex.
struct VisitedRegex {
  std::string uri;
  std::size_t offset = 0;
};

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
  /// What the user was last told is wrong with the settings.
  std::vector<std::string> setting_problems;
  Documents documents;
  VisitedRegex visited_regex;
};

/// Takes the settings among the values, which may be under the key "inferex".
void configure(Session& session, const protocol::Field& values);

// Each adds its handlers to the session.
void add_configuration(Session& session);
void add_sync(Session& session);
void add_code_actions(Session& session);
void add_commands(Session& session);
void add_hover(Session& session);
void add_custom_requests(Session& session);
void add_rewrite_requests(Session& session);
void add_formats_request(Session& session);
void add_find_requests(Session& session);

}  // namespace inferex::server
