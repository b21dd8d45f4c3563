#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

namespace {

/// What `inferex/infer` gives for the tickets, so that no test depends on the fitted model.
std::string ticket_regex(const char* dialect = "javascript") {
  const Json params = {{"examples", {"AB-12", "CD-345", "EF-6789"}}, {"dialect", dialect}};
  return Editor().result("inferex/infer", params).at("candidates").at(0).at("regex");
}

Json with_options(const Json& options) { return {{"initializationOptions", options}}; }

std::string percent_decoded(const std::string& text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '%' ? 3 : 1) {
    decoded += text[i] == '%' ? char(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
  }
  return decoded;
}

/// The Markdown that a renderer would read as markup: all but fenced blocks and code spans.
std::string outside_code(const std::string& markdown) {
  std::string outside;
  for (std::size_t at = 0; at < markdown.size();) {
    if (markdown[at] != '`') {
      outside += markdown[at++];
      continue;
    }
    const std::string run(markdown.find_first_not_of('`', at) - at, '`');
    const std::size_t closer = markdown.find(run, at + run.size());
    REQUIRE(closer != std::string::npos);
    at = closer + run.size();
  }
  return outside;
}

}  // namespace

TEST_CASE("the regex goes on a new line below the samples") {
  const Range selection = GENERATE(lines(0, 3), Range{{0, 0}, {2, 7}}, Range{{0, 0}, {2, 99}});
  Editor editor;
  editor.open(tickets + std::string("rest\n"));
  editor.run(selection, "Insert regex below");
  CHECK(editor.text() == tickets + ticket_regex() + "\nrest\n");
}

TEST_CASE("a document gives the same regex however it was saved") {
  Editor editor;
  editor.open(
      "\xEF\xBB\xBF"
      "AB-12\r\n\r\nCD-345\r\nEF-6789");
  editor.run(lines(0, 4), "Insert regex below");
  CHECK(editor.text().ends_with("EF-6789\r\n" + ticket_regex()));
  editor.open("AB-12\rCD-345\rEF-6789\r");
  CHECK(editor.suggest({lines(0, 3)}).at("candidates").at(0).at("regex") == ticket_regex());
}

TEST_CASE("Neovim's exclusive selection of whole lines takes the last character") {
  Editor editor(Json{{"clientInfo", {{"name", "Neovim"}}}});
  editor.open(tickets);
  editor.run({{0, 0}, {2, 6}}, "Replace");
  CHECK(editor.text() == ticket_regex() + "\n");
}

TEST_CASE("the language picks the dialect and the literal, unless a setting does") {
  Editor editor;
  editor.open("def f():\n    # AB-12\n    # CD-345\n    # EF-6789\n", "python");
  editor.run(lines(1, 3), "Insert regex below");
  CHECK(editor.line(4) == "    r\"" + ticket_regex("python") + "\"");
  CHECK_THAT(editor.hover({1, 7}), contains_text("3 samples, from comments"));

  editor.notify(
      "workspace/didChangeConfiguration",
      {{"settings", {{"inferex", {{"dialect", "vim"}, {"literal", "bare"}, {"top", "x"}}}}}});
  editor.run(lines(1, 3), "Insert regex below");
  CHECK(editor.line(4) == "    # " + ticket_regex("vim"));
  CHECK_THAT(editor.messages, contains_text("\"top\" must be"));
}

TEST_CASE("a note that concerns only an alternative says so") {
  Editor editor;
  editor.open("Иван 12\nПётр 34\nОльга 5\n");
  const Json found = editor.suggest({lines(0, 3)}, {{"top", 20}});
  const std::string note = "In JavaScript this regex needs the u flag.";
  const bool is_on_first = found.at("candidates").at(0).contains("flags");
  const std::vector<std::string> notes = found.at("notes");
  CHECK(std::ranges::count(notes, note) == (is_on_first ? 1 : 0));
  CHECK(std::ranges::count(notes, "For an alternative: " + note) == (is_on_first ? 0 : 1));
}

TEST_CASE("named groups and anchors are options") {
  Editor editor(with_options({{"anchors", false}}));
  editor.open(tickets);
  editor.run(lines(0, 3), "Insert regex with named groups");
  CHECK(editor.line(3).starts_with("\\b(?<"));
}

TEST_CASE("there are no actions without a selection, or on save") {
  Editor editor;
  editor.open("AB-12\n\n\n# just a remark\n");
  CHECK(editor.actions(cursor(0, 2)).empty());
  CHECK(editor.actions({{0, 2}, {0, 3}}).empty());
  CHECK(editor.actions(lines(1, 2)).empty());
  CHECK(editor.hover({1, 0}).empty());
  CHECK(editor.actions(lines(50, 2)).empty());
  CHECK(editor.actions(cursor(3, 4), {{"triggerKind", 2}}).empty());
  CHECK(editor.actions(lines(0, 1), {{"triggerKind", 2}, {"only", {"refactor"}}}).empty());
  CHECK(editor.actions(lines(0, 1), {{"only", {"quickfix", "refactor.re"}}}).empty());
  CHECK_FALSE(editor.actions(lines(0, 1), {{"triggerKind", 1}, {"only", {"refactor"}}}).empty());
}

TEST_CASE("an edit never lands in a document that changed") {
  Editor editor;
  editor.open(tickets);
  const Json command = editor.command(lines(0, 3), "Insert regex below");
  int id = 0;
  const auto execute = [&] { id = editor.start("workspace/executeCommand", command); };
  SECTION("before the command") {
    editor.edit(cursor(0, 0), "new\n");
    execute();
  }
  SECTION("during inference") {
    editor.at_once([&] {
      execute();
      editor.edit(cursor(0, 0), "new\n");
    });
  }
  SECTION("by being reopened with the same version") {
    editor.open(std::string("new\n") + tickets);
    execute();
  }
  editor.await(id);
  CHECK(editor.text() == std::string("new\n") + tickets);
  CHECK_THAT(editor.messages, contains_text("changed meanwhile"));
}

TEST_CASE("an inserted regex can be swapped, and is never a sample") {
  Editor editor;
  editor.open(tickets);
  editor.run(lines(0, 3), "Insert regex below");
  const std::string first = editor.line(3);
  CHECK(editor.suggest({lines(0, 4)}).at("summary") == "3 samples");

  editor.edit(cursor(0, 0), "moved down\n");
  editor.run(cursor(4, 2), "Swap for");
  const std::string second = editor.line(4);
  CHECK(second != first);
  CHECK(matches(second, "CD-345"));
  CHECK(editor.text() == "moved down\n" + (tickets + second) + "\n");
  editor.run(lines(4, 1), "Swap for " + first);
  CHECK(editor.line(4) == first);
}

TEST_CASE("a constant without anchors remains a sample") {
  Editor editor(with_options({{"anchors", false}}));
  editor.open("same\nsame\n");
  editor.suggest({lines(0, 2)});
  CHECK(editor.suggest({lines(0, 2)}).at("summary") == "2 samples");
}

TEST_CASE("a candidate can be chosen in any editor") {
  Editor editor;
  editor.open(tickets);
  const std::string second = editor.suggest({lines(0, 3)}).at("candidates").at(1).at("literal");
  SECTION("from a prompt") {
    editor.pick = [](const Json&) { return nullptr; };
    editor.run(lines(0, 3), "Choose");
    CHECK(editor.text() == tickets);
    editor.pick = [](const Json& actions) { return actions.at(1); };
    editor.run(lines(0, 3), "Choose");
  }
  SECTION("from the actions, where there is no prompt") {
    editor.run(lines(0, 3), "Choose");
    CHECK_THAT(editor.messages, contains_text("open the code actions again"));
    editor.run(lines(0, 3), "2. " + second);
  }
  CHECK(editor.line(3) == second);
}

TEST_CASE("a client may bring its own picker") {
  Editor editor(with_options({{"client", {{"chooseCommand", "my.picker"}}}}));
  editor.open(tickets);
  const Json command = editor.command({{0, 0}, {1, 6}}, "Choose");
  CHECK(command.at("command") == "my.picker");
  CHECK(command.at("arguments").at(0).at("range") == Json(Range{{0, 0}, {1, 6}}));
}

TEST_CASE("marking a line infers the inserted regex again") {
  Editor editor;
  editor.open(tickets + std::string("XY-999\n"));
  editor.run(lines(0, 3), "Insert regex below");
  REQUIRE(matches(editor.line(3), "XY-999"));
  editor.run(lines(4, 1), "Mark");
  CHECK_FALSE(matches(editor.line(3), "XY-999"));
  CHECK(matches(editor.line(3), "CD-345"));
  CHECK(editor.line(4) == "XY-999");

  const Json with_marked = editor.suggest({lines(0, 5)});
  CHECK_THAT(with_marked.at("notes").at(0), contains_text("XY-999"));
  editor.run(lines(4, 1), "Insert regex below");
  CHECK_THAT(editor.messages, contains_text("\"XY-999\" is both selected and marked"));

  editor.run(lines(0, 3), "Clear");
  CHECK(editor.suggest({lines(0, 3)}).at("candidates").at(0).at("regex") == ticket_regex());
}

TEST_CASE("marking a line that the inserted regex rejects leaves it alone") {
  Editor editor;
  editor.open(tickets + std::string("no ticket\n"));
  editor.run(lines(0, 3), "Insert regex below");
  editor.run(cursor(3, 0), "Swap for");
  const std::string before = editor.text();
  editor.run(lines(4, 1), "Mark");
  CHECK(editor.text() == before);
  CHECK_THAT(editor.messages, contains_text("\"no ticket\"") && contains_text("line 4 already"));
}

TEST_CASE("a comment in English gives a regex, with or without samples") {
  Editor editor;
  editor.open("# 3 capital letters, a dash, then 4 to 6 digits\n# ABC-1234\n");
  editor.run(GENERATE(cursor(0, 5), lines(0, 1)), "Insert regex below, from this description");
  CHECK(matches(editor.line(1), "XYZ-123456"));
  CHECK_FALSE(matches(editor.line(1), "XYZ-123"));
  editor.run(lines(0, 3), "Insert regex below");
  CHECK(matches(editor.line(3), "XYZ-123456"));
}

TEST_CASE("a description that is not understood inserts nothing, and says so") {
  Editor editor;
  editor.open("# frobnicate the wibble\n");
  editor.run(lines(0, 1), "Insert regex below");
  CHECK(editor.text() == "# frobnicate the wibble\n");
  CHECK_FALSE(editor.messages.empty());
  editor.run(lines(0, 1), "Insert regex, taking the comment as a sample");
  CHECK(matches(editor.line(1), "frobnicate the wibble"));
}

TEST_CASE("hover answers on the selection and the inserted regex, and nowhere else") {
  Editor editor;
  editor.open(tickets + std::string("other text\nXY-999\n"));
  CHECK(editor.hover({1, 1}).empty());
  editor.actions(lines(0, 3));
  const std::string hover = editor.hover({1, 1});
  CHECK_THAT(hover, contains_text("```\n" + ticket_regex() + "\n```\n**"));
  CHECK_THAT(hover, contains_text("%** · matches 4 lines"));
  CHECK_THAT(hover, contains_text("letters"));
  CHECK_THAT(hover, contains_text("accepts `") || contains_text("rejects `"));
  CHECK_THAT(hover, !contains_text("command:"));
  CHECK(editor.hover({3, 0}) == hover);
  CHECK(editor.hover({3, 4}).empty());
  CHECK(editor.hover({99, 0}).empty());

  editor.run(lines(0, 3), "Insert regex below");
  editor.edit(cursor(0, 0), "title\n");
  CHECK(editor.hover({0, 1}).empty());
  CHECK_FALSE(editor.hover({3, 1}).empty());
  editor.actions(cursor(0, 0));
  CHECK(editor.hover({3, 1}).empty());
  CHECK_THAT(editor.hover({4, 3}), contains_text("in use") && contains_text("**This regex**") &&
                                       contains_text("\n\nMatches `") && contains_text("\n- `^` "));
}

TEST_CASE("hover offers the widened reading, and the one for every line") {
  Editor editor;
  editor.open("job 12 done\njob 345 done\njob 6 done\njob 78a done\njob 9b done\n");
  editor.actions(lines(0, 3));
  CHECK_THAT(editor.hover({0, 0}), contains_text("**Widened**") && contains_text("gains 2 lines"));
  editor.open("name,count\n1,20\n3,41\n5,62\n7,83\n9,14\n2,35\n");
  editor.actions(lines(0, 7));
  CHECK_THAT(editor.hover({0, 0}),
             contains_text("**Every line**") && contains_text("Left out the header"));
}

TEST_CASE("a hover link applies its candidate") {
  Editor editor(with_options({{"client", {{"commandLinks", true}}}}));
  editor.open(tickets);
  editor.actions(lines(0, 3));
  const std::string hover = editor.hover({0, 0});
  const std::size_t query =
      hover.find('?', hover.find("[Insert](command:inferex.server.apply?")) + 1;
  const std::string arguments =
      percent_decoded(hover.substr(query, hover.find(')', query) - query));
  CHECK(percent_decoded(arguments) == arguments);
  editor.result("workspace/executeCommand",
                {{"command", "inferex.server.apply"}, {"arguments", Json::parse(arguments)}});
  CHECK(editor.line(3) == ticket_regex());
  CHECK_THAT(editor.hover({3, 1}), contains_text("[Use this]("));
}

TEST_CASE("samples stay text in hovers, pickers and messages") {
  const std::string nasty = "```[x](command:evil) <img> **b** \x1b[31m {}";
  Editor editor(with_options({{"top", 9}}));
  editor.open(GENERATE_COPY(nasty + " 1\n" + nasty + " 22\n",
                            nasty + " 1\n" + nasty + " 22\n" + nasty + " x\n"));
  editor.run(lines(0, 7), "Insert regex below");
  const std::string hover = editor.hover({0, 0});
  REQUIRE_THAT(hover, contains_text("evil"));
  CHECK_THAT(outside_code(hover),
             !contains_text("](") && !contains_text("<img") && !contains_text("**b"));
  std::string shown = hover + editor.messages;
  for (const Json& candidate :
       editor.suggest({lines(0, 7)}).at("candidates").get<std::vector<Json>>()) {
    shown += candidate.at("label").get<std::string>() + candidate.at("detail").get<std::string>();
  }
  CHECK_THAT(shown, !contains_text("\x1b"));
  CHECK_THAT(editor.messages, !contains_text("](command:"));
}

TEST_CASE("several ranges give one sample each, and their matches") {
  Editor editor;
  editor.open("é AB-12 x\né CD-345 y\né EF-6789 z\n😀 XY-99, XY-98\n");
  const std::vector<Range> ranges = {
      {{2, 2}, {2, 9}}, cursor(3, 0), {{0, 2}, {0, 7}}, {{1, 2}, {1, 8}}};
  const Json first =
      editor.suggest(ranges, {{"matchesIn", Range{{3, 0}, {3, 1}}}}).at("candidates").at(0);
  CHECK(first.at("regex") == ticket_regex());
  CHECK(first.at("matchCount") == 4);
  CHECK(first.at("matches") == Json(std::vector<Range>{{{3, 3}, {3, 8}}, {{3, 10}, {3, 15}}}));
  CHECK(first.at("edit").at("range") == Json(cursor(2, 11)));

  const Json actions = editor.result("textDocument/codeAction",
                                     {{"textDocument", {{"uri", editor.uri}}}, {"ranges", ranges}});
  editor.result("workspace/executeCommand", actions.at(0).at("command"));
  CHECK(editor.line(3) == ticket_regex());
}

TEST_CASE("a pattern for searching is anchored only for whole lines") {
  Editor editor;
  editor.open("AB-12\nCD-345\n\"AB-12\",\n\"CD-345\",\n", "python");
  const auto search = [&](const std::vector<Range>& ranges) -> std::string {
    return editor.suggest(ranges, {{"purpose", "search"}, {"dialect", "javascript"}})
        .at("candidates")
        .at(0)
        .at("literal");
  };
  CHECK(search({cursor(0, 1), cursor(1, 1)}) == R"(^[A-Z]+-\d+$)");
  CHECK(search({lines(2, 2)}) == R"(\b[A-Z]+-\d+\b)");
}

TEST_CASE("a document that is not synced gets edits, swaps and negatives") {
  Editor editor;
  Json source = {
      {"text", "  AB-12\n  CD-345\n  EF-6789"}, {"firstLine", 500}, {"languageId", "go"}};
  const Json suggestions = editor.suggest({lines(500, 3)}, source);
  const Json edit = suggestions.at("candidates").at(0).at("edit");
  CHECK(suggestions.at("version").is_null());
  CHECK(edit ==
        Json{{"range", cursor(502, 9)}, {"newText", "\n  // `" + ticket_regex("re2") + "`"}});

  source["text"] =
      source["text"].get<std::string>() + edit.at("newText").get<std::string>() + "\nXY-999";
  CHECK(editor.suggest({cursor(503, 6)}, source)
            .at("candidates")
            .at(1)
            .at("edit")
            .at("range")
            .at("start") == Json(Position{503, 5}));
  source.update({{"uri", editor.uri}, {"ranges", {lines(504, 1)}}});
  const Json marked = editor.result("inferex/markNegatives", source);
  CHECK(marked.at("negatives") == Json{"XY-999"});
  CHECK(marked.at("edit").at("range").at("start") == Json(Position{503, 5}));
  CHECK(editor.result("inferex/clearNegatives", source).at("negatives").empty());
}

TEST_CASE("a typed description goes at a cursor on a blank line, and else below") {
  Editor editor;
  editor.open("  code\n    \n");
  const auto edit_at = [&](const Range& range) {
    return editor.suggest({range}, {{"description", "3 digits"}}).at("candidates").at(0).at("edit");
  };
  CHECK(edit_at(cursor(0, 3)).at("newText").get<std::string>().starts_with("\n  ^"));
  editor.apply(edit_at(cursor(1, 4)));
  CHECK(editor.line(1).starts_with("    ^"));
}
