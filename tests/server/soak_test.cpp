#include <cstdlib>
#include <random>
#include <set>

#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

namespace {

/// Sends random requests, edits and cancels in bursts, and checks that each request gets one reply.
class Soak {
 public:
  Soak() { reopen(); }

  void run(std::size_t requests) {
    for (std::size_t sent = 0; sent < requests;) {
      for (int burst = 0; burst < 25; ++burst) step();
      sent += pending_.size();
      while (!pending_.empty()) take(editor.next_response());
    }
  }

  void check_clean_exit() {
    editor.result("shutdown", nullptr);
    editor.notify("exit", nullptr);
    CHECK(editor.process.read().empty());
    CHECK(editor.process.wait() == 0);
    CHECK(editor.process.errors().empty());
  }

  Editor editor;

 private:
  std::string ticket() {
    return std::string(2, char('A' + random_() % 26)) + "-" + std::to_string(random_() % 9999);
  }

  std::string regex() { return R"(^([A-M]{2})-\d{)" + std::to_string(1 + random_() % 4) + "}$"; }

  std::string_view any_of(std::initializer_list<std::string_view> names) {
    return std::data(names)[random_() % names.size()];
  }

  void reopen() {
    editor.notify("textDocument/didClose", {{"textDocument", {{"uri", editor.uri}}}});
    std::string text;
    for (int line = 0; line < 30; ++line) text += ticket() + "\n";
    editor.open(text);
  }

  void ask(std::string_view method, const Json& params) {
    const int id = editor.start(method, params);
    pending_.insert(id);
    if (random_() % 5 == 0) editor.notify("$/cancelRequest", {{"id", id - int(random_() % 3)}});
  }

  void ask_of_strings() {
    const std::string line = ticket();
    const Json params{{"lines", {line, ticket(), ticket()}},
                      {"marks", {{{"line", 0}, {"start", 3}, {"end", line.size()}}}},
                      {"pairs", {{{"before", line}, {"after", line.substr(3) + line[0]}}}},
                      {"regex", regex()},
                      {"to", "re2"},
                      {"drafts", {regex()}},
                      {"examples", {line}}};
    ask(any_of({"inferex/extract", "inferex/rewrite", "inferex/formats", "inferex/explain",
                "inferex/test", "inferex/convert", "inferex/infer"}),
        params);
  }

  void ask_of_document(const Range& range) {
    if (random_() % 8 == 0) return editor.edit(lines(range.start.line, 1), regex() + "\n");
    ask(any_of({"inferex/find", "inferex/repeat", "inferex/formats", "inferex/refine",
                "inferex/regexes", "inferex/repair"}),
        {{"uri", editor.uri}, {"ranges", {range}}, {"matches", random_() % 2 == 0}});
  }

  void step() {
    const Range range = lines(random_() % 32, 1 + random_() % 3);
    const Json document = {{"uri", editor.uri}};
    if (random_() % 4 == 0) return random_() % 2 == 0 ? ask_of_strings() : ask_of_document(range);
    const std::size_t kind = random_() % 100;
    if (kind < 15) return editor.edit(lines(range.start.line, 1), ticket() + "\n");
    if (kind < 16) return reopen();
    if (kind < 40)
      return ask("textDocument/codeAction",
                 {{"textDocument", document}, {"range", selected_ = range}});
    if (kind < 60)
      return ask("textDocument/hover", {{"textDocument", document}, {"position", selected_.start}});
    if (kind < 75) return ask("inferex/infer", {{"examples", {ticket(), ticket()}}});
    if (kind < 85) return ask("workspace/executeCommand", command_);
    if (kind < 91) return ask("inferex/suggest", {{"uri", editor.uri}, {"ranges", {range}}});
    if (kind < 93) return ask("inferex/markNegatives", {{"uri", editor.uri}, {"ranges", {range}}});
    if (kind < 96)
      return ask("inferex/suggest",
                 {{"uri", ticket()}, {"ranges", {lines(0, 1)}}, {"text", ticket()}});
    ask(kind < 98 ? "inferex/unknown" : "inferex/infer", {{"examples", 5}});
  }

  void take(const Json& response) {
    const bool expected = pending_.erase(response.at("id").get<int>()) == 1;
    const bool broke = response.contains("error") && response.at("error").at("code") == -32603;
    if (!expected || broke) FAIL(response.dump());
    const Json result = response.value("result", Json());
    if (result.is_array() && !result.empty())
      command_ = result.at(random_() % result.size()).at("command");
    editor.messages.clear();
  }

  std::mt19937 random_{6};
  std::set<int> pending_;
  Range selected_;
  Json command_;
};

}  // namespace

TEST_CASE("mixed requests, edits and cancels get one reply each") {
  Soak soak;
  soak.run(2000);
  soak.check_clean_exit();
}

// INFEREX_SOAK_REQUESTS=1000000 server_tests [soak]
TEST_CASE("a long run of mixed requests keeps memory flat", "[.soak]") {
  const char* count = std::getenv("INFEREX_SOAK_REQUESTS");
  const std::size_t requests = count != nullptr ? std::stoul(count) : 100'000;
  Soak soak;
  soak.run(requests / 4);
  const std::size_t warm_kb = soak.editor.process.status("VmRSS");
  soak.run(requests - requests / 4);
  const std::size_t final_kb = soak.editor.process.status("VmRSS");
  // Sanitizers hold freed memory back, and go on filling their own tables.
  CHECK(final_kb <= (sanitized ? 2 * warm_kb : warm_kb + 4096));
  soak.check_clean_exit();
}
