// Explaining, testing and converting, through the real program.
#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

TEST_CASE("explain, test and convert have exit statuses for scripts") {
  CHECK(run({"explain", "^\\d+$"}).status == 0);
  CHECK(run({"explain", "[A-z]"}).status == 1);
  const Outcome malformed = run({"explain", "ab(c"});
  CHECK(malformed.status == 2);
  CHECK_THAT(malformed.errors, contains_text("at character 3\n  ab(c\n    ^"));

  CHECK(run({"test", "^(\\d+)$", "-q"},
            "\xEF\xBB\xBF"
            "1\r\n\r\n22\r\n")
            .status == 0);
  CHECK(run({"test", "\\d", "-m", "1", "-r", "a2"}).status == 1);
  CHECK(run({"test", "\\d", "--whole", "-m", "1", "-r", "a2"}).status == 0);
  CHECK(run({"test", "(?=a)", "--dialect", "re2", "-m", "a"}).status == 2);
  const Outcome failed = run({"test", "^\\d+$", "--failures"}, "1\n\n2x\n");
  CHECK(failed.status == 1);
  CHECK(failed.output.starts_with("3: no match  2x\n              ^\n"));

  CHECK(run({"convert", "(?<n>\"\\d)", "--literal", "go"}).output == "`(?P<n>\"\\d)`\n");
  CHECK(run({"convert", "(?i)a/", "--dialect", "re2", "-l", "javascript"}).output == "/a\\//i\n");
  const Outcome impossible = run({"convert", "(a)\\1", "--to", "rust"});
  CHECK(impossible.status == 1);
  CHECK(impossible.output.empty());
  CHECK_THAT(impossible.errors, contains_text("at character 4"));
}

TEST_CASE("the requests on a regex count in code points") {
  Editor editor;
  const Json explained =
      editor.result("inferex/explain", {{"regex", "😀\\d+"}, {"dialect", "python"}});
  CHECK(explained.at("parts").at(1) ==
        Json{{"start", 1}, {"end", 4}, {"depth", 0}, {"meaning", "one or more digits"}});
  CHECK(explained.at("examples").at(0).get<std::string>().starts_with("😀"));
  const Json malformed = editor.result("inferex/explain", {{"regex", "é["}}).at("problems").at(0);
  CHECK((malformed.at("kind") == "syntax" && malformed.at("start") == 1));
  const Json results =
      editor.result("inferex/test", {{"regex", "é(\\d)"}, {"lines", {"😀é1", "éx"}}}).at("results");
  CHECK(results.at(0).at("groups").at(0) == Json{{"start", 2}, {"end", 3}, {"text", "1"}});
  CHECK(results.at(1).at("stop").at("at") == 1);
  CHECK(editor.result("inferex/convert", {{"regex", "\\d"}, {"to", "ere"}})
            .at("conversions")
            .at(0)
            .at("regex") == "[0-9]");
}

TEST_CASE("a regex has a hover and a fix, and an ordinary string has neither") {
  Editor editor;
  editor.open(
      "import re\nhost = re.compile(\"^www.example\\\\.com$\", re.I)\nname = \"www.example.com\"\n",
      "python");
  const std::string hover = editor.hover({1, 22});
  CHECK_THAT(hover, contains_text("ignoring case"));
  CHECK_THAT(hover, contains_text("Escape the dot"));
  CHECK_THAT(hover, contains_text("the start of the text"));
  CHECK(editor.hover({2, 12}).empty());
  CHECK(editor.actions(cursor(2, 12), {{"triggerKind", 2}}).empty());
  editor.run(cursor(1, 22), "Fix the regex");
  CHECK(editor.line(1) == R"(host = re.compile("^www\\.example\\.com$", re.I))");
  CHECK(editor.actions(cursor(1, 22), {{"triggerKind", 2}}).empty());
}

TEST_CASE("an editor without a plugin can test and convert") {
  Editor editor;
  editor.open("const id = /^[A-Z]{2}-\\d+$/;\n// AB-12\n// AB-x\n", "javascript");
  editor.run(lines(1, 2), "Test these lines");
  CHECK_THAT(editor.messages, contains_text("1 of 2 lines matches"));
  CHECK_THAT(editor.messages, contains_text("after \"AB-\", wants a digit"));
  editor.pick = [](const Json&) { return Json{{"title", "java"}}; };
  editor.messages.clear();
  editor.run(cursor(0, 14), "Convert the regex");
  // The conversion starts after the command has been answered.
  for (int tries = 0; tries < 100'000 && editor.messages.empty(); ++tries) editor.settle();
  CHECK_THAT(editor.messages, contains_text(R"("^[A-Z]{2}-\\d+\\z")"));
}
