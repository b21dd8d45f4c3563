#include <set>

#include "protocol/limits.h"
#include "server/limits.h"
#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;
using inferex::protocol::framed;

namespace {

Json two_samples() { return {{"examples", {"a1", "b22"}}}; }

void check_alive(Editor& editor) {
  CHECK(matches(editor.result("inferex/infer", two_samples())
                    .at("candidates")
                    .at(0)
                    .at("regex")
                    .get<std::string>(),
                "b22"));
}

/// Whether the server's copy of a line is this text, going by the regex that it infers from it.
bool holds(Editor& editor, const Range& range, const std::string& text) {
  const Json first = editor.suggest({range}, {{"top", 1}}).at("candidates").at(0);
  const Json direct = editor.result("inferex/infer", {{"examples", {text}}, {"top", 1}});
  return first.at("regex") == direct.at("candidates").at(0).at("regex") &&
         first.at("cost") == direct.at("candidates").at(0).at("cost");
}

std::string error_message(const Json& response) { return response.at("error").at("message"); }

}  // namespace

TEST_CASE("inferex/infer takes its strings exactly as given") {
  Editor editor(Json{{"initializationOptions", {{"dialect", "vim"}, {"anchors", false}}}});
  const std::vector<std::string> examples = {"# a1 ", std::string("# b\0", 4), ""};
  const Json result =
      editor.result("inferex/infer", {{"examples", examples}, {"negatives", {"# c"}}, {"top", 3}});
  REQUIRE_FALSE(result.at("candidates").empty());
  CHECK(result.at("candidates").size() <= 3);
  CHECK(result.at("optimal").is_boolean());
  for (const Json& candidate : result.at("candidates")) {
    const std::string regex = candidate.at("regex");
    CHECK(regex.starts_with('^'));
    for (const std::string& example : examples) CHECK(matches(regex, example));
    CHECK_FALSE(matches(regex, "# c"));
  }
  editor.process.write(
      framed(R"({"id":0,"method":"inferex/infer","params":{"examples":["\ud83d"]}})"));
  CHECK_THAT(error_message(editor.await(0)), contains_text("surrogate"));
}

TEST_CASE("an alternative comes with its difference and a witness") {
  const Json second = Editor().result("inferex/infer", two_samples()).at("candidates").at(1);
  const Json& witness = second.at("witness");
  CHECK(second.contains("difference"));
  CHECK(witness.at("matches") ==
        matches(second.at("regex").get<std::string>(), witness.at("text").get<std::string>()));
}

TEST_CASE("each position encoding is negotiated and used") {
  const auto [name, column] =
      GENERATE(table<std::string, std::size_t>({{"utf-8", 7}, {"utf-16", 4}, {"utf-32", 3}}));
  Editor editor(
      Json{{"capabilities", {{"general", {{"positionEncodings", {"ebcdic", name, "utf-16"}}}}}}});
  CHECK(editor.capabilities.at("positionEncoding") == name);
  editor.open("é😀 x\n");
  editor.edit({{0, column}, {0, column + 1}}, "AB-12");
  const Range ticket{{0, column}, {0, column + 5}};
  CHECK(holds(editor, ticket, "AB-12"));
  CHECK(editor.suggest({ticket}).at("candidates").at(0).at("edit").at("range") ==
        Json(cursor(0, column + 5)));
}

TEST_CASE("the document stays in step through broken text and messages") {
  Editor editor;
  editor.open("x\n");
  const auto insert = [&](const std::string& written) {
    editor.process.write(
        framed(R"({"method":"textDocument/didChange","params":{"textDocument":{"uri":")" +
               editor.uri + R"(","version":1},"contentChanges":[{"range":)" +
               Json(cursor(0, 0)).dump() + R"(,"text":")" + written + R"("}]}})"));
  };
  insert("\\ud83d");
  insert("\xff\xfe");
  insert(std::string(1, '\0'));
  editor.notify("textDocument/didChange",
                {{"textDocument", {{"uri", editor.uri}, {"version", 2}}},
                 {"contentChanges", {{{"text", "lost"}}, {{"range", 5}, {"text", "bad"}}}}});
  editor.process.write(framed("{nope"));
  CHECK(editor.next_response().at("error").at("code") == -32700);
  editor.edit({{0, 4}, {0, 5}}, "AB-12");
  editor.edit({{70, 0}, {90, 9}}, "CD-3");
  CHECK(holds(editor, {{0, 4}, {0, 99}}, "AB-12"));
  CHECK(holds(editor, lines(1, 1), "CD-3"));
  editor.run(lines(0, 1), "Insert regex below");
  CHECK_THAT(editor.messages, contains_text("not valid Unicode"));
}

TEST_CASE("every method survives every wrong parameter") {
  Editor editor;
  editor.open("AB-12\nCD-345\n");
  const Json command = editor.command(lines(0, 2), "Insert regex below");
  const Json good =
      Json{{"textDocument", {{"uri", editor.uri}, {"version", 1}, {"text", "AB-12\nCD-345\n"}}},
           {"uri", editor.uri},
           {"range", lines(0, 2)},
           {"ranges", {lines(0, 2)}},
           {"matchesIn", lines(0, 2)},
           {"position", Position{}},
           {"context", {{"only", {"refactor"}}}},
           {"examples", {"a"}},
           {"lines", {"AB-12", "CD-345"}},
           {"marks", {{{"line", 0}, {"start", 0}, {"end", 2}}}},
           {"pairs", {{{"before", "AB-12"}, {"after", "12-AB"}}}},
           {"regex", "[A-Z]+"},
           {"to", "python"},
           {"matches", true},
           {"top", 2},
           {"dialect", "re2"},
           {"purpose", "replace"},
           {"contentChanges", {{{"range", cursor(0, 0)}, {"text", ""}}}},
           {"command", command.at("command")},
           {"arguments", command.at("arguments")}};
  std::set<std::string> paths = {""};
  for (const auto& [leaf, value] : good.flatten().get<Json::object_t>()) {
    for (Json::json_pointer path(leaf); !path.empty(); path.pop_back())
      paths.insert(path.to_string());
  }
  for (const std::string& path : paths) {
    for (const Json& wrong :
         {Json(), Json(-1), Json(1e300), Json("?"), Json::array(), Json::object()}) {
      Json params = good;
      params[Json::json_pointer(path)] = wrong;
      for (const char* method :
           {"workspace/executeCommand", "textDocument/codeAction", "textDocument/hover",
            "inferex/infer", "inferex/suggest", "inferex/markNegatives", "inferex/clearNegatives",
            "inferex/refine", "inferex/extract", "inferex/find", "inferex/rewrite",
            "inferex/repeat", "inferex/formats", "inferex/explain", "inferex/test",
            "inferex/convert", "inferex/regexes", "inferex/repair"}) {
        const Json response = editor.request(method, params);
        if (response.value("/error/code"_json_pointer, 0) == -32603)
          FAIL(method << params << response);
      }
      for (const char* method : {"textDocument/didChange", "textDocument/didOpen",
                                 "$/cancelRequest", "window/workDoneProgress/cancel"}) {
        editor.notify(method, params);
      }
    }
  }
  check_alive(editor);
}

TEST_CASE("a very long array of strings is read whole") {
  Editor editor;
  Json examples(20'000, "ab");
  examples[0] = "";
  examples.back() = "é\"";
  const Json result = editor.result("inferex/formats", {{"lines", examples}});
  CHECK(result.at("formats").at(0).at("lines").size() == 19'998);
  CHECK(result.at("odd").back().at("line") == 19'999);
  examples.push_back(5);
  CHECK_THAT(error_message(editor.request("inferex/infer", {{"examples", examples}})),
             contains_text("an array of strings"));
}

TEST_CASE("past a limit the refusal names it, and the server goes on") {
  Editor editor;
  const auto suggest_all = [&] {
    return error_message(editor.request("inferex/suggest",
                                        {{"uri", editor.uri}, {"ranges", {lines(0, 9'999'999)}}}));
  };
  SECTION("a line or a description") {
    CHECK_THAT(
        error_message(editor.request("inferex/infer", {{"examples", {std::string(200'000, 'a')}}})),
        contains_text("limit"));
    CHECK_THAT(
        error_message(editor.request("inferex/infer", {{"description", std::string(9000, 'a')}})),
        contains_text("limit"));
  }
  SECTION("a selection") {
    std::string text;
    for (std::size_t i = 0; i <= inferex::limits::selection_lines; ++i) text += "a\n";
    editor.open(text);
    CHECK_THAT(suggest_all(), contains_text("limit of 1,000,000 lines"));
  }
  SECTION("a document, or the message that brings it") {
    const auto [bytes, cause] = GENERATE(table<std::size_t, std::string>(
        {{inferex::limits::document_bytes, "document is over the limit of 64 MiB"},
         {inferex::protocol::limits::message_bytes, "message is over the limit of 128 MiB"}}));
    editor.open("old text\n");
    editor.process.write(
        framed(R"({"method":"textDocument/didChange","params":{"contentChanges":[{"text":")" +
               std::string(bytes + 1, 'a') + R"("}],"textDocument":{"version":1,"uri":")" +
               editor.uri + R"("}}})"));
    editor.edit(cursor(0, 0), "more");
    CHECK_THAT(suggest_all(), contains_text(cause));
    CHECK(editor.actions(lines(0, 1)).empty());
    CHECK_THAT(editor.messages, contains_text(cause));
    editor.open("AB-12\n");
    CHECK(holds(editor, lines(0, 1), "AB-12"));
  }
  check_alive(editor);
}

TEST_CASE("a client that sends much before it reads loses nothing") {
  Editor editor(Json::object(), GENERATE(Wiring::pipes, Wiring::one_socket));
  std::vector<int> ids(10'000);
  editor.at_once([&] {
    for (int& id : ids) id = editor.start("unknown", nullptr);
  });
  for (const int id : ids) editor.await(id);
  check_alive(editor);
}

TEST_CASE("the server exits") {
  Editor editor;
  SECTION("with 0 after shutdown") {
    editor.result("shutdown", nullptr);
    SECTION("and exit") { editor.notify("exit", nullptr); }
    SECTION("and the end of its input") { editor.process.close_input(); }
    CHECK(editor.process.wait() == 0);
  }
  SECTION("when its input closes, having answered") {
    const int id = editor.start("inferex/infer", two_samples());
    editor.process.write("Content-Length: 100\r\n\r\n{");
    editor.process.close_input();
    editor.await(id);
    CHECK(editor.process.wait() == 1);
  }
  SECTION("when its output closes") {
    editor.process.close_output();
    editor.start("unknown", nullptr);
    CHECK(editor.process.wait() == 1);
  }
}

TEST_CASE("the server exits when its editor dies", "[unix]") {
  Process other({"lsp"});
  Editor editor(Json{{"processId", other.id()}});
  other.close_input();
  other.wait();
  CHECK(editor.process.wait() == 1);
}

TEST_CASE("only the trace level logs a document's text") {
  const std::string level = GENERATE("debug", "trace");
  const TemporaryFile log;
  Editor editor(Json{{"initializationOptions", {{"logFile", log.path()}, {"logLevel", level}}}});
  editor.open("secret {} \xc2\x9b 1\nsecret {} \xc2\x9b 2\n");
  editor.run(lines(0, 2), "Insert regex below");
  editor.request("inferex/infer", {{"examples", {"secret"}}, {"negatives", {"secret"}}});
  editor.process.write(framed("{secret"));
  editor.next_response();
  CHECK_THAT(log.contents(),
             contains_text("textDocument/codeAction") && !contains_text("\xc2\x9b"));
  CHECK((log.contents().find("secret") != std::string::npos) == (level == "trace"));
  CHECK(editor.process.errors().empty());
}

#ifdef __linux__
TEST_CASE("an idle server is small, and has one thread", "[unix]") {
  Editor editor;
  editor.open("AB-12\n");
  editor.actions(lines(0, 1));
  if (sanitized) return;
  CHECK(editor.process.status("Threads") == 1);
  CHECK(editor.process.status("VmRSS") < 10'000);
}
#endif
