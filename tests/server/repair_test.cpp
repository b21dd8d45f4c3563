#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

namespace {

Json repairs_of(const Json& params) { return Editor().result("inferex/infer", params); }

std::string titles_of(const Json& actions) {
  std::string titles;
  for (const Json& action : actions) titles += action["title"].get<std::string>() + '\n';
  return titles;
}

}  // namespace

TEST_CASE("a repair keeps groups, flags and all untouched text, in each dialect") {
  struct Case {
    const char* dialect;
    const char* flags;
    const char* draft;
    const char* example;
    const char* repaired;
  };
  const std::vector<Case> cases = {
      {"javascript", "i", R"(^(?<h>[0-9]{2}):(\d\d)\x61M$)", "9:30am",
       R"(^(?<h>[0-9]{1,2}):(\d\d)\x61M$)"},
      {"python", "x", "(?P<n> \\d+ )  # a count\n kg", "5 kg", "(?P<n> \\d+ )\\ ?  # a count\n kg"},
      {"pcre", "", R"((['"])[a-z]+?\1(?<!x))", "'Ab'", R"((['"])[a-zA-Z]+?\1(?<!x))"},
      {"re2", "", R"(^v\d+$)", "v1.2", R"(^v\d+(?:\.\d+)?$)"},
      {"java", "", R"(\p{Lu}{3}+-\d)", "ABCD-1", R"(\p{Lu}{3,4}+-\d)"},
      {"ere", "", "^[[:alpha:]]+=([0-9]+)$", "a=1;", "^[[:alpha:]]+=([0-9]+);?$"},
      {"vim", "", R"(^\(\d\{2}\)px$)", "12", R"(^\(\d\{2}\)\%(px\)\?$)"},
      {"vim", "", R"(\v^(\d{2})px$)", "123px", R"(\v^(\d{2,3})px$)"},
  };
  Editor editor;
  for (const Case& each : cases) {
    const Json result = editor.result("inferex/infer", {{"drafts", {each.draft}},
                                                        {"examples", {each.example}},
                                                        {"dialect", each.dialect},
                                                        {"flags", each.flags}});
    CHECK(result["candidates"][0]["regex"] == each.repaired);
  }
}

TEST_CASE("a repair in ERE leaves the numbers of groups alone") {
  const Json result =
      repairs_of({{"drafts", {"^id-([0-9]+)$"}}, {"examples", {"7"}}, {"dialect", "ere"}});
  REQUIRE_FALSE(result["candidates"].empty());
  for (const Json& candidate : result["candidates"]) {
    const std::string regex = candidate["regex"];
    CHECK(regex.substr(regex.find('(')).starts_with("([0-9]+)"));
  }
}

TEST_CASE("a repair's changes are those of the draft, and a last resort says so") {
  const Json twice =
      repairs_of({{"drafts", {"^#[0-9a-f]{6}$"}}, {"examples", {"#FFF"}}})["candidates"][0];
  REQUIRE(twice["changes"].size() == 1);
  CHECK(twice["changes"][0]["before"] == "[0-9a-f]{6}");
  CHECK_FALSE(twice.contains("lastResort"));
  const Json named = repairs_of({{"drafts", {"^[a-z]+$"}}, {"negatives", {"admin"}}});
  CHECK(named["candidates"][0]["lastResort"] == "exclusion");
}

TEST_CASE("a repair names its change, and a string that shows it") {
  const Json best =
      repairs_of({{"drafts", {R"(^\d\d:\d\d$)"}}, {"negatives", {"25:00"}}})["candidates"][0];
  CHECK(best["changes"] ==
        Json::parse(R"x([{"before": "\\d\\d", "after": "(?:[01]\\d|2[0-3])"}])x"));
  CHECK(matches(R"(\d\d:\d\d)", best["rejects"].get<std::string>()));
  CHECK_FALSE(matches(best["regex"].get<std::string>(), best["rejects"].get<std::string>()));
}

TEST_CASE("drafts and their repairs are ranked together") {
  const Json result =
      repairs_of({{"drafts", {"^(", ".*", R"(^[A-Z]{3}-\d+$)", R"(^[A-Z]{2}-\d+$)"}},
                  {"examples", {"AB-12", "CD-345", "EF-6789"}}});
  CHECK(result["candidates"][0]["draft"] == 3);
  CHECK(result["candidates"][0]["changes"].empty());
  CHECK_THAT(result["notes"][0], contains_text("Draft 1 is left out"));
  const Json described = repairs_of({{"drafts", {R"(\d{3})", R"(\d{3,5})"}},
                                     {"examples", {"123"}},
                                     {"description", "3 to 5 digits"}});
  CHECK(described["candidates"][0]["draft"] == 1);
}

TEST_CASE("a repair is checked on every line, however many") {
  std::vector<std::string> examples(3000);
  for (std::size_t i = 0; i < examples.size(); ++i) examples[i] = "id" + std::to_string(i);
  examples[1234] = "ID7";
  examples[2345] = "id-7";
  const std::string regex =
      repairs_of({{"drafts", {R"(id\d\d)"}}, {"examples", examples}})["candidates"][0]["regex"];
  for (const char* line : {"ID7", "id-7", "id0", "id2999"}) CHECK(matches(regex, line));
}

TEST_CASE("a regex that backtracks without end is answered") {
  const Json result =
      repairs_of({{"drafts", {"^(a+)+$"}}, {"examples", {std::string(60, 'a') + '!'}}});
  CHECK_THAT(result["candidates"][0]["regex"], contains_text("!"));
}

TEST_CASE("inferex repair has an exit status for scripts") {
  const Outcome repaired = run({"repair", R"(^\d{2}$)"}, "1\r\n12\r\n");
  CHECK(repaired.status == 0);
  CHECK(repaired.output == "^\\d{1,2}$\n");
  CHECK_THAT(repaired.errors, contains_text(R"(\d{2} → \d{1,2})"));
  CHECK(run({"repair", R"(^\d{2}$)", "-m", "1", "--check"}).status == 1);
  CHECK(run({"repair", R"(^\d{2}$)", "-m", "12", "--check"}).status == 0);
  const Outcome none = run({"repair", "^[a-z]+$", "-r", "admin", "--dialect", "re2"});
  CHECK(none.status == 1);
  CHECK_THAT(none.errors, contains_text("no lookahead"));
  const Outcome malformed = run({"repair", "a(b", "-m", "ab"});
  CHECK(malformed.status == 2);
  CHECK_THAT(malformed.errors, contains_text("character 2"));
  CHECK(run({"repair", "a", "-m", "b", "-r", "b"}).status == 2);
  CHECK_THAT(run({"repair", "/^a$/", "-m", "b"}).errors, contains_text("slashes"));
  CHECK(run({"repair", R"(\.(jpg|png)$)", "-m", "a.gif"}).output == "\\.(jpg|png|gif)$\n");
  CHECK(run({"repair", R"(^\w+$)", "-r", "admin", "--dialect", "re2"}).status == 1);
}

TEST_CASE("selected lines repair the regex beside them, in its own quotes") {
  Editor editor;
  editor.open(
      "TIME = re.compile(\"(\\\\d{2}):(\\\\d{2})\", re.I)\nTIME.fullmatch(s)\n# 9:30\n# 12:75\n",
      "python");
  CHECK_THAT(titles_of(editor.actions(lines(2, 1))), !contains_text("Must not match this"));
  editor.run(lines(2, 1), "Also match this line");
  CHECK(editor.line(0) == R"x(TIME = re.compile("(\\d{1,2}):(\\d{2})", re.I))x");
  CHECK_THAT(editor.messages, contains_text("now accepts"));
  editor.run(lines(3, 1), "Must not match this line");
  CHECK(editor.line(0) == R"x(TIME = re.compile("(\\d{1,2}):([0-5]\\d)", re.I))x");
}

TEST_CASE("a search is repaired as a search, and keeps the other lines of the file") {
  Editor editor;
  editor.open("const id = /\\d{3}/g;\n// 12345\n// room 101 is free\n", "javascript");
  editor.run(lines(1, 1), "Must not match");
  CHECK(editor.line(0) == R"(const id = /\b\d{3}\b/g;)");
}

TEST_CASE("a client can choose the regex, in any open document, and then the repair") {
  Editor editor;
  const Json code = {{"uri", "file:///a.js"},
                     {"languageId", "javascript"},
                     {"version", 7},
                     {"text", "a = /^x$/;\nb = /^[a-z]+$/;\n"}};
  editor.notify("textDocument/didOpen", {{"textDocument", code}});
  editor.open("Abc\n");
  Json params = {{"uri", editor.uri}, {"ranges", {lines(0, 1)}}, {"matches", true}};
  const Json found = editor.result("inferex/regexes", params);
  CHECK(found["sure"] == false);
  CHECK(found["regexes"][1]["detail"] == "a.js, line 2");
  params["regex"] = found["regexes"][1];
  const Json result = editor.result("inferex/repair", params);
  CHECK(result["version"] == 7);
  CHECK(result["candidates"][0]["edit"]["newText"] == "/^[a-zA-Z]+$/");
  params["matches"] = false;
  CHECK_THAT(editor.result("inferex/repair", params)["message"], contains_text("already rejects"));
}

TEST_CASE("after a restart, the regex below the samples leads their hover") {
  const std::string language = GENERATE("plaintext", "python");
  const std::string lead = language == "python" ? "# " : "";
  Editor first;
  first.open(lead + "AB-12\n" + lead + "CD-345\n" + lead + "EF-6789\n\n" + lead + "XY-999\n",
             language);
  first.run(lines(0, 3), "Insert regex below");
  const std::string ruled_out = first.line(3);
  first.run(lines(5, 1), "Mark");
  REQUIRE(first.line(3) != ruled_out);

  Editor editor;
  editor.open(first.text(), language);
  editor.actions(lines(0, 3));
  const std::string hover = editor.hover({0, 3});
  CHECK_THAT(hover, contains_text("```\n" + editor.line(3) + "\n```\n**In the file**"));
  CHECK_THAT(hover, !contains_text("gains") && !contains_text("accepts"));
  CHECK(editor.suggest({lines(0, 4)}).at("summary") == editor.suggest({lines(0, 3)}).at("summary"));
  CHECK_FALSE(editor.command(cursor(3, 4), "Choose a regex").is_null());
  const Json choices = editor.suggest({cursor(3, 4)}).at("candidates");
  CHECK(choices.at(0).at("kind") == "inFile");
  editor.apply(choices.at(1).at("edit"));
  CHECK(editor.line(3) == ruled_out);
}

TEST_CASE("a mark repairs a regex that was edited, and keeps the edit") {
  Editor editor;
  editor.open("09:15\n23:59\n^(?<hour>\\d\\d):\\d\\d$\n25:00\n");
  editor.run(lines(3, 1), "Mark");
  CHECK(editor.line(2) == R"(^(?<hour>[01]\d|2[0-3]):\d\d$)");
}
