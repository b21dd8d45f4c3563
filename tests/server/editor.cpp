#include "tests/server/editor.h"

#include <stdexcept>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/dialects/read.h"

namespace inferex::testing {

bool matches(std::string_view pattern, std::string_view line) {
  return Matcher(read_pattern({std::string(pattern)}, Dialect::javascript, {})).matches(line);
}

Editor::Editor(const Json& hello, Wiring wiring) : process({"lsp", "--stdio"}, wiring) {
  Json params = {{"processId", nullptr}, {"rootUri", nullptr}, {"capabilities", Json::parse(R"({
    "textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]},
                     "codeAction": {"codeActionLiteralSupport": {}}},
    "workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}},
    "window": {"showDocument": {"support": true}}})")}};
  params.update(hello);
  capabilities = result("initialize", params).at("capabilities");
  encoding_ = protocol::encoding_named(capabilities.at("positionEncoding").get<std::string>())
                  .value_or(encoding_);
  notify("initialized", Json::object());
}

void Editor::send(Json message) {
  message["jsonrpc"] = "2.0";
  held_ += protocol::framed(message.dump());
  if (!holding_) process.write(std::exchange(held_, {}));
}

void Editor::notify(std::string_view method, const Json& params) {
  send({{"method", method}, {"params", params}});
}

int Editor::start(std::string_view method, const Json& params) {
  send({{"id", ++last_id_}, {"method", method}, {"params", params}});
  return last_id_;
}

Json Editor::await(int id) {
  Json response = next_response();
  if (response.at("id") != id) throw std::runtime_error("a stray response: " + response.dump());
  return response;
}

Json Editor::result(std::string_view method, const Json& params) {
  const Json response = request(method, params);
  if (!response.contains("result")) throw std::runtime_error(response.dump());
  return response.at("result");
}

Json Editor::next_response() {
  for (;;) {
    Json message = receive();
    if (!message.contains("method")) return message;
    serve(message);
  }
}

void Editor::at_once(const std::function<void()>& sends) {
  holding_ = true;
  sends();
  holding_ = false;
  process.write(std::exchange(held_, {}));
}

Json Editor::receive() {
  while (received_.empty()) {
    const std::string bytes = process.read();
    if (bytes.empty())
      throw std::runtime_error("the server closed its output; " + process.errors());
    for (const protocol::Frame& frame : reader_.feed(bytes))
      received_.push_back(Json::parse(frame.body));
  }
  Json message = std::move(received_.front());
  received_.pop_front();
  return message;
}

void Editor::serve(const Json& message) {
  const Json& method = message.at("method");
  const Json& params = message.at("params");
  if (method == "window/showMessage") messages += params.at("message").get<std::string>() + '\n';
  if (!message.contains("id")) return;
  requests.push_back(message);
  if (method == "window/showMessageRequest" && leaves_prompts_open) return;
  Json response = {{"id", message.at("id")}};
  if (method == "workspace/applyEdit") {
    response["result"]["applied"] = apply_workspace_edit(params.at("edit"));
  } else if (method == "window/showDocument") {
    shown = params.at("selection");
    response["result"]["success"] = true;
  } else if (method == "workspace/configuration") {
    response["result"] = Json::array({configuration});
  } else if (method == "window/showMessageRequest" && pick) {
    response["result"] = pick(params.at("actions"));
  } else {
    response["error"] = {{"code", -32601}, {"message", "unknown method"}};
  }
  send(response);
}

bool Editor::apply_workspace_edit(const Json& workspace_edit) {
  if (workspace_edit.contains("changes")) {
    apply(workspace_edit.at("changes").at(uri).at(0));
    return true;
  }
  const Json& change = workspace_edit.at("documentChanges").at(0);
  if (change.at("textDocument") != Json{{"uri", uri}, {"version", version_}}) return false;
  if (change.at("edits").size() != 1) throw std::runtime_error("more than one undo step");
  apply(change.at("edits").at(0));
  return true;
}

void Editor::open(std::string_view contents, std::string_view language_id) {
  text_ = {contents, {.encoding = encoding_}};
  version_ = 0;
  notify(
      "textDocument/didOpen",
      {{"textDocument",
        {{"uri", uri}, {"languageId", language_id}, {"version", version_}, {"text", contents}}}});
}

void Editor::edit(const Range& range, std::string_view replacement) {
  text_.replace(range, replacement);
  notify("textDocument/didChange",
         {{"textDocument", {{"uri", uri}, {"version", ++version_}}},
          {"contentChanges", {{{"range", range}, {"text", replacement}}}}});
}

void Editor::apply(const Json& text_edit) {
  const protocol::Field field(std::make_shared<const Json>(text_edit), "edit");
  edit(field["range"].range(), field["newText"].string());
}

std::string Editor::line(std::size_t number) const {
  return text_.slice(text_.line_at(text_.span_of(cursor(number, 0)).begin));
}

Json Editor::actions(const Range& range, const Json& context) {
  return result("textDocument/codeAction",
                {{"textDocument", {{"uri", uri}}}, {"range", range}, {"context", context}});
}

Json Editor::command(const Range& range, std::string_view title) {
  const Json listed = actions(range);
  for (const Json& action : listed) {
    if (action.at("title").get<std::string>().starts_with(title)) return action.at("command");
  }
  throw std::runtime_error("no action " + std::string(title) + " in " + listed.dump());
}

void Editor::run(const Range& range, std::string_view title) {
  result("workspace/executeCommand", command(range, title));
  settle();
}

void Editor::settle() {
  for (std::size_t seen = 0; std::exchange(seen, requests.size() + 1) != requests.size() + 1;) {
    request("test/unknown", Json::object());
  }
}

std::string Editor::hover(Position position) {
  // On a busy machine, the first answer may be that the server is still working.
  for (;;) {
    const Json hover =
        result("textDocument/hover", {{"textDocument", {{"uri", uri}}}, {"position", position}});
    std::string markdown =
        hover.is_null() ? "" : hover.at("contents").at("value").get<std::string>();
    if (markdown.find("still working") == std::string::npos) return markdown;
  }
}

Json Editor::suggest(const std::vector<Range>& ranges, Json params) {
  params["uri"] = uri;
  params["ranges"] = ranges;
  return result("inferex/suggest", params);
}

}  // namespace inferex::testing
