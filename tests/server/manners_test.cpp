// The server speaks only when it is wanted, says what is so, and sends what its client can take.
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

namespace {

Json trigger(int kind) { return {{"triggerKind", kind}}; }
Json offering(const char* capabilities) { return {{"capabilities", Json::parse(capabilities)}}; }

struct Draft {
  const char* language;
  const char* lines;
};

std::string best_literal(Editor& editor) {
  return editor.suggest({lines(0, 3)}, {{"top", 1}}).at("candidates").at(0).at("literal");
}

}  // namespace

TEST_CASE("unasked, words, prose and code get no action and no hover; asked, they do") {
  const Draft text = GENERATE(values<Draft>({
      {"python", "total"},
      {"python", "import os\nimport sys"},
      {"python", "a1 = f(1)\na2 = f(2)"},
      {"python", "self.first\nself.second"},
      {"python", "# get the email address"},
      {"python", "# Read the 2 files first, so that\n# the cache is warm for step 3."},
      {"python", "# print(a1)\n# print(a2)"},
      {"python", "'name',\n'email',"},
      {"go", "\tif n > 10 {\n\t\treturn 1\n\t}"},
      {"go", "\t\"net/http\"\n\t\"os/exec\"\n\t\"crypto/sha256\""},
      {"python", "ports = [80, 443]"},
      {"json", "\"a1\": 1,\n\"b2\": 2"},
      {"yaml", "- name: web1\n- name: web2"},
      {"css", "margin: 1px;\npadding: 2px;"},
      {"python", "# TODO: fix 1\n# see ticket 12 for more"},
      {"javascript", "/**\n * @param {string} a\n * @param {number} b\n */"},
      {"markdown", "- Install it\n- Run it"},
      {"plaintext", "word"},
      {"markdown", "It was the best of times, and\nit was 1859 when he wrote so."},
  }));
  CAPTURE(text.lines);
  Editor editor;
  editor.open(text.lines, text.language);
  CHECK(editor.actions(cursor(0, 3), trigger(2)).empty());
  CHECK(editor.actions(lines(0, 9), trigger(2)).empty());
  CHECK(editor.hover({0, 2}).empty());
  CHECK_FALSE(editor.actions(cursor(0, 3), trigger(1)).empty());
  CHECK_FALSE(editor.actions(lines(0, 9), trigger(1)).empty());
  editor.actions(lines(0, 9), trigger(2));
  CHECK_FALSE(editor.hover({0, 2}).empty());
}

TEST_CASE("samples get actions and a hover unasked") {
  const Draft text = GENERATE(values<Draft>({
      {"plaintext", tickets},
      {"plaintext", "Ada Lovelace\nAlan Turing"},
      {"plaintext", "ann@example.org\nbob.b@example.com"},
      {"log",
       "Jun 14 15:16:01 sshd[19]: session opened for root\nJun 15 02:04:59 su[7]: session closed"},
      {"log", "ERROR the disk is full on node 3\nWARN the fan is slow on node 12"},
      {"csv", "1,Ann,3.5\n2,Bob,4.25"},
      {"markdown", "- v1.2.3\n- v2.0.11"},
      {"python", tickets},
      {"python", "# AB-12\n# CD-345"},
      {"python", "# 2 letters, a dash, then digits\n# AB-12"},
      {"python", "ids = ['AB-12', 'CD-345']"},
      {"javascript", "// GET /a/1 200\n// POST /b/22 404"},
      {"go", "\t\"AB-12\",\n\t\"CD-345\","},
      {"yaml", "- 10.0.0.1\n- 10.0.12.7"},
  }));
  CAPTURE(text.lines);
  Editor editor;
  editor.open(text.lines, text.language);
  CHECK_FALSE(editor.actions(lines(0, 9), trigger(2)).empty());
  CHECK_FALSE(editor.hover({0, 2}).empty());
}

TEST_CASE("the actions fit the selection, likeliest first") {
  struct Row {
    const char* language;
    const char* text;
    Range range;
    const char* titles;
  };
  const char* const log = "09:41 INFO user=ann\n09:42 WARN user=bob\n\n";
  const char* const code =
      "ID = re.compile(r'^[A-Z]{2}-\\d+$')\n# AB-12\n# AB-x1\ndef f(total):\n  return total\n"
      "# 3 capital letters, a dash, then 4 digits\n";
  const Row row = GENERATE_COPY(values<Row>({
      {"log", log, lines(0, 2), "below|named groups|Replace|Choose|Mark"},
      {"log", log, {{0, 16}, {0, 19}}, "Find similar|below|Replace|Choose|Mark"},
      {"log", log, cursor(0, 17), "Find similar|for this line"},
      {"log", log, cursor(2, 0), ""},
      {"log", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n", lines(0, 10),
       "below|exactly|Replace|Choose|List formats|Mark"},
      {"python", code, cursor(0, 22), "Convert"},
      {"python", code, lines(1, 2), "Also match|Must not match|Test|below|Choose"},
      {"python", code, cursor(2, 3), "Also match|Test|Find similar|for this line"},
      {"python", code, lines(3, 2), "below|Choose"},
      {"python", code, cursor(4, 11), "Find similar"},
      {"python", code, cursor(5, 5), "from this description|Choose"},
  }));
  Editor editor;
  editor.open(row.text, row.language);
  const Json actions = editor.actions(row.range, trigger(1));
  CAPTURE(row.titles, actions.dump());
  std::istringstream wanted(row.titles);
  std::size_t count = 0;
  for (std::string title; std::getline(wanted, title, '|');)
    CHECK_THAT(actions.at(count++).at("title"), contains_text(title));
  CHECK(actions.size() == count);
}

TEST_CASE("repeating leads after a line is changed, but not after one is written") {
  Editor editor;
  editor.open("took 14\ntook 5\n\n");
  editor.edit(cursor(0, 7), "ms");
  CHECK(editor.actions(cursor(0, 9), trigger(1)).at(0).at("title") == "Repeat this edit…");
  CHECK(editor.actions(cursor(0, 9), trigger(2)).empty());
  editor.edit(cursor(2, 0), "took 7");
  CHECK_THROWS(editor.command(cursor(2, 6), "Repeat"));
}

TEST_CASE("after an insert, the cursor is at the end of the regex") {
  Editor editor;
  editor.open(tickets);
  editor.run(lines(0, 3), "Insert regex below");
  CHECK(editor.shown == Json(cursor(3, editor.line(3).size())));
}

TEST_CASE("a dash that starts a log's lines stays in the regex") {
  Editor editor;
  editor.open("- 1117838570 R02 INFO ok\n- 1117838573 R13 INFO ok\n- 1117838976 R02 INFO ok\n",
              GENERATE("log", "plaintext", ""));
  CHECK(matches(best_literal(editor), editor.line(0)));
}

TEST_CASE("for samples in mid-line, the hover counts values that the regex shown matches") {
  Editor editor;
  editor.open("a 123 b\nc 456 d\ne 12345 f\ng x789 h\n12345 (789)\n");
  const std::vector<Range> ranges = {{{0, 2}, {0, 5}}, {{1, 2}, {1, 5}}};
  const Json found = editor.suggest(ranges, {{"description", "3 digits"}});
  CHECK_THAT(found.at("markdown"), contains_text("matches a value in 3 lines"));
  const Json loose = editor.suggest(ranges, {{"description", "3 digits"}, {"anchors", false}});
  CHECK_THAT(loose.at("markdown"), contains_text("matches 3 lines"));
}

TEST_CASE("a mark reaches an older regex that matches it, and is named") {
  Editor editor;
  editor.open(tickets + std::string("10:15\n23:59\nXY-999\n"));
  editor.run(lines(0, 3), "Insert regex below");
  editor.run(lines(4, 2), "Insert regex below");
  REQUIRE(matches(editor.line(3), "XY-999"));
  editor.run(lines(7, 1), "Mark");
  CHECK_FALSE(matches(editor.line(3), "XY-999"));
  CHECK_THAT(editor.messages, contains_text("\"XY-999\"") && !contains_text("already"));
}

TEST_CASE("a marked line keeps the indentation with which a regex matches it") {
  Editor editor;
  editor.open("a-1\n  b-22\n  c-3\nd-44\n  b-3\n");
  editor.run(lines(0, 4), "Insert regex below");
  REQUIRE(matches(editor.line(4), "  b-3"));
  editor.run(lines(5, 1), "Mark");
  CHECK_FALSE(matches(editor.line(4), "  b-3"));
}

TEST_CASE("a regex without anchors is not said to reject a line in which it finds a match") {
  Editor editor(Json{{"initializationOptions", {{"anchors", false}}}});
  editor.open(tickets + std::string("see CD-345 too\n"));
  editor.run(lines(0, 3), "Insert regex below");
  editor.run(lines(4, 1), "Mark");
  CHECK_THAT(editor.messages, contains_text("still finds") && !contains_text("already"));
}

TEST_CASE("\"Choose a regex…\" is answered before the user is asked") {
  Editor editor;
  editor.leaves_prompts_open = true;
  editor.open(tickets);
  editor.result("workspace/executeCommand", editor.command(lines(0, 3), "Choose"));
  CHECK(editor.requests.empty());
  editor.settle();
  const Json prompt = editor.requests.back();
  CHECK(editor.text() == tickets);
  editor.send({{"id", prompt.at("id")}, {"result", prompt.at("params").at("actions").at(0)}});
  editor.settle();
  CHECK(matches(editor.line(3), "CD-345"));
}

TEST_CASE("a client with no capabilities gets bare commands, plain text and plain edits") {
  Editor editor(offering("{}"));
  CHECK(editor.capabilities.at("codeActionProvider") == true);
  editor.open(tickets);
  const Json command = editor.actions(lines(0, 3)).at(0);
  REQUIRE(command.at("command").is_string());
  const Json hover = editor.result("textDocument/hover", {{"textDocument", {{"uri", editor.uri}}},
                                                          {"position", Position{0, 1}}});
  CHECK(hover.at("contents").at("kind") == "plaintext");
  CHECK_THAT(editor.hover({0, 1}),
             contains_text("^") && !contains_text("`") && !contains_text("**"));
  editor.result("workspace/executeCommand", command);
  editor.settle();
  CHECK(matches(editor.line(3), "CD-345"));
  REQUIRE(editor.requests.size() == 1);
  CHECK(editor.requests[0].at("params").at("edit").contains("changes"));
}

TEST_CASE("settings are pulled at the start, and when a change names none") {
  Editor editor(offering(R"({"workspace": {"configuration": true,
                             "didChangeConfiguration": {"dynamicRegistration": true}}})"));
  editor.configuration = {{"literal", "go"}, {"top", "x"}};
  editor.open(tickets);
  editor.settle();
  CHECK(editor.requests.at(0).at("method") == "client/registerCapability");
  CHECK(editor.requests.at(1).at("params").at("items").at(0).at("section") == "inferex");
  CHECK(best_literal(editor).starts_with('`'));

  editor.configuration["literal"] = "javascript";
  editor.notify("workspace/didChangeConfiguration", {{"settings", nullptr}});
  editor.settle();
  CHECK(best_literal(editor).starts_with('/'));
  CHECK(std::count(editor.messages.begin(), editor.messages.end(), '\n') == 1);
}

TEST_CASE("a log file under ~ is in the home folder", "[unix]") {
  const TemporaryFile log;
  const std::filesystem::path path = log.path();
  const char* const own_home = std::getenv("HOME");
  const std::string home = own_home == nullptr ? "" : own_home;
  setenv("HOME", path.parent_path().c_str(), 1);
  Editor editor(Json{{"initializationOptions",
                      {{"logFile", "~/" + path.filename().string()}, {"logLevel", "info"}}}});
  setenv("HOME", home.c_str(), 1);
  CHECK_THAT(log.contents(), contains_text("positions in"));

  editor.notify("workspace/didChangeConfiguration", {{"settings", {{"logFile", "~ann/a.log"}}}});
  editor.settle();
  CHECK_THAT(editor.messages, contains_text("\"logFile\" must be"));
  CHECK_FALSE((std::filesystem::exists("~") || std::filesystem::exists("~ann")));
}

TEST_CASE("the server ends with the process that --clientProcessId names", "[unix]") {
  Process client({"lsp"});
  Process server({"lsp", "--stdio", "--clientProcessId=" + std::to_string(client.id())});
  // An answer shows that it is watching.
  server.write(inferex::protocol::framed(R"({"jsonrpc":"2.0","id":1,"method":"shutdown"})"));
  REQUIRE_FALSE(server.read().empty());
  client.close_input();
  client.wait();
  CHECK(server.wait() == 1);
}
