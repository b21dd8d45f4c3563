// What helps a user to get the regex that they meant: questions, exact lists and the hover.
#include "server/lsp/contrast.h"
#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

namespace {

Json refine(Editor& editor, const Json& range, const Json& answer = {}) {
  Json params = {{"uri", editor.uri}, {"ranges", Json::array({range})}};
  if (!answer.is_null()) params["answer"] = answer;
  Json step = editor.result("inferex/refine", params);
  if (step.contains("edit")) editor.apply(step["edit"]);
  return step;
}

std::string marked(std::string_view pattern, std::string_view original) {
  const auto [before, changed, after, cut_before, cut_after] =
      inferex::server::difference_in(pattern, original);
  return (cut_before ? "…" : "") + std::string(before) + "«" + std::string(changed) + "»" +
         std::string(after) + (cut_after ? "…" : "");
}

std::size_t count_of(std::string_view part, const std::string& text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_CASE("each answer updates the regex, which obeys all the answers so far") {
  const bool starts_with_yes = GENERATE(true, false);
  Editor editor;
  editor.open(tickets);
  Json step = refine(editor, lines(0, 3));
  std::vector<std::pair<std::string, bool>> answers{{"AB-12", true}, {"EF-6789", true}};
  for (bool yes = starts_with_yes; answers.size() < 5 && step.contains("question"); yes = !yes) {
    answers.emplace_back(step["question"].at("text"), yes);
    step = refine(editor, step.at("range"), {{"text", answers.back().first}, {"matches", yes}});
    CAPTURE(answers, editor.line(3));
    CHECK(editor.text() == tickets + editor.line(3) + "\n");
    const Json shown = editor.suggest({cursor(3, 1)}).at("candidates").at(0);
    CHECK(shown.at("literal") == editor.line(3));
    for (const auto& [text, wanted] : answers) {
      CHECK(matches(editor.line(3), text) == wanted);
    }
  }
  CHECK(answers.size() > 3);
}

TEST_CASE("refining says where the regex stands among a comment's markers") {
  Editor editor;
  editor.open("<!-- é-12 -->\n<!-- é-345 -->\n", "html");
  const Json step = refine(editor, lines(0, 2));
  const Json& range = step.at("range");
  editor.apply({{"range", range}, {"newText", "X"}});
  CHECK(editor.line(2) == "<!-- X -->");
  const Json answer = {{"text", "x"}, {"matches", true}};
  CHECK_THROWS_WITH(refine(editor, range, answer), contains_text("no longer there"));
}

TEST_CASE("refining leaves a chosen alternative alone until there is an answer") {
  Editor editor;
  editor.open(tickets);
  editor.apply(editor.suggest({lines(0, 3)}).at("candidates").at(1).at("edit"));
  const Json step = refine(editor, cursor(3, 1));
  CHECK_FALSE(step.contains("edit"));
  CHECK_THAT(step.at("question").at("prompt").get<std::string>(), contains_text(" match?"));
}

TEST_CASE("an exact list stays one when a line is marked") {
  Editor editor;
  editor.open("node1\nnode2\nnode3\nnode4\nnode5\n");
  editor.run(lines(0, 5), "Insert regex for exactly these strings");
  CHECK(editor.line(5) == "^node[1-5]$");
  editor.run(lines(4, 1), "Mark as");
  CHECK(editor.line(5) == "^node[1-4]$");
}

TEST_CASE("the hover shows a few alternatives, with the lines of the file that they gain") {
  Editor editor(Json{{"initializationOptions", {{"top", 9}}}});
  editor.open(
      "2024-03-09 job 12 done\n2024-04-11 job 345 done\n2023-12-30 job 6 done\n"
      "2024-05-01 job 78a done\n2024-05-02 job 9b done\n");
  editor.actions(lines(0, 3));
  const std::string hover = editor.hover({0, 0});
  CAPTURE(hover);
  CHECK_THAT(hover, contains_text("matches 3 lines · an ISO date"));
  CHECK_THAT(hover, contains_text("gains 2 lines like `2024-05-01 job 78a done`"));
  CHECK(count_of("\n- ", hover) <= 3);
  CHECK(count_of("**`", hover) >= count_of("\n- ", hover));
}

TEST_CASE("the part that differs is marked whole") {
  CHECK(marked(R"(^ID-\d{4}$)", R"(^ID-\d+$)") == R"(^ID-«\d{4}»$)");
  CHECK(marked(R"([a-z\]0-9]+x)", R"([a-z\]]+x)") == R"(«[a-z\]0-9]+»x)");
  CHECK(marked(R"(\d+(?:px)?$)", R"(\d+$)") == R"(\d+«(?:px)?»$)");
  CHECK(marked(R"(^\d+$)", R"(^\d+(?:px)?$)") == R"(^«\d+»$)");
  CHECK(marked("é", "è") == "«é»");
  CHECK(marked(R"(a long way before it \w+ and a long way after)",
               R"(a long way before it \d+ and a long way after)") ==
        R"(…g way before it «\w+» and a long way …)");
}

TEST_CASE("--ask takes answers until one is empty, and prints one regex that obeys them") {
  const TemporaryFile samples(tickets);
  const Json params = {{"examples", {"AB-12", "CD-345", "EF-6789"}}, {"ask", true}};
  const std::string text = Editor().result("inferex/infer", params).at("question").at("text");
  const bool wanted = GENERATE(true, false);
  const Outcome outcome = run({"--ask", samples.path()}, wanted ? "what?\nY\n\n" : "no\r\n");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.errors, contains_text(" match? [y/n"));
  REQUIRE(count_of("\n", outcome.output) == 1);
  CHECK(matches(outcome.output.substr(0, outcome.output.size() - 1), text) == wanted);
  CHECK(run({"--ask", "--exactly", samples.path()}).status == 2);
}
