// A scripted editor with one document, which talks to the real server.
#pragma once

#include <deque>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/field.h"
#include "protocol/framing.h"
#include "protocol/text.h"
#include "tests/server/process.h"

namespace inferex::testing {

using protocol::Json;
using protocol::Position;
using protocol::Range;

/// Whole lines, as VS Code selects them.
inline Range lines(std::size_t first, std::size_t count) {
  return {{first, 0}, {first + count, 0}};
}
inline Range cursor(std::size_t line, std::size_t column) {
  return {{line, column}, {line, column}};
}

/// Whether a JavaScript pattern, with or without anchors, matches the whole line.
bool matches(std::string_view pattern, std::string_view line);

class Editor {
 public:
  /// `hello` is merged into the parameters of `initialize`.
  explicit Editor(const Json& hello = Json::object(), Wiring wiring = Wiring::pipes);

  void send(Json message);
  void notify(std::string_view method, const Json& params);
  int start(std::string_view method, const Json& params);
  /// The whole response. Meanwhile the server's requests are answered and its edits applied.
  Json await(int id);
  Json request(std::string_view method, const Json& params) { return await(start(method, params)); }
  /// Throws on an error reply.
  Json result(std::string_view method, const Json& params);
  /// The next response, whichever request it is for.
  Json next_response();
  /// What `sends` sends reaches the server in one piece.
  void at_once(const std::function<void()>& sends);

  void open(std::string_view contents, std::string_view language_id = "plaintext");
  void edit(const Range& range, std::string_view replacement);
  void apply(const Json& text_edit);
  [[nodiscard]] std::string text() const { return text_.str(); }
  [[nodiscard]] std::string line(std::size_t number) const;

  Json actions(const Range& range, const Json& context = Json::object());
  /// The command of the first action whose title starts so. Throws if there is none.
  Json command(const Range& range, std::string_view title);
  void run(const Range& range, std::string_view title);
  /// Answers the server until it asks nothing more.
  void settle();
  /// Empty for a null hover.
  std::string hover(Position position);
  Json suggest(const std::vector<Range>& ranges, Json params = Json::object());

  Process process;
  std::string uri = "file:///samples%20here.txt";
  Json capabilities;
  /// Every `window/showMessage`, one a line.
  std::string messages;
  /// Answers `window/showMessageRequest`. Unset, the editor lacks it, as Helix does.
  std::function<Json(const Json& actions)> pick;
  bool leaves_prompts_open = false;
  /// Answers `workspace/configuration`.
  Json configuration;
  /// Every request of the server's.
  std::vector<Json> requests;
  /// The selection that the server last set.
  Json shown;

 private:
  Json receive();
  void serve(const Json& message);
  bool apply_workspace_edit(const Json& workspace_edit);

  protocol::FrameReader reader_;
  std::deque<Json> received_;
  std::string held_;
  bool holding_ = false;
  int last_id_ = 0;
  protocol::Encoding encoding_ = protocol::Encoding::utf16;
  protocol::Text text_;
  int version_ = 0;
};

}  // namespace inferex::testing
