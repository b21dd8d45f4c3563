// The form that an edit takes. Whether the code still works is for edits/run.py to judge.
#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;

namespace {

/// Opens the text, in which « and » stand around each selection.
std::vector<Range> open_marked(Editor& editor, std::string text, const char* language) {
  const std::size_t mark_size = std::string_view("«").size();
  std::vector<inferex::protocol::Span> spans;
  for (std::size_t begin = 0; (begin = text.find("«")) != std::string::npos;) {
    spans.push_back({begin, text.erase(begin, mark_size).find("»")});
    text.erase(spans.back().end, mark_size);
  }
  editor.open(text, language);
  std::vector<Range> ranges;
  ranges.reserve(spans.size());
  for (const auto span : spans) ranges.push_back(inferex::protocol::Text(text, {}).range_of(span));
  return ranges;
}

/// The text after the edit, with LITERAL or PATTERN for the regex; or else the refusal.
/// `samples` are first selected in another file.
std::string edited(const char* language, const std::string& marked, Json params = Json::object(),
                   const std::string& samples = "") {
  Editor editor;
  if (!samples.empty()) {
    editor.open(samples, "log");
    editor.actions(lines(0, 9), {{"triggerKind", 2}});
    editor.uri += "-other";
  }
  params.update(
      {{"uri", editor.uri}, {"ranges", open_marked(editor, marked, language)}, {"top", 1}});
  const Json response = editor.request("inferex/suggest", params);
  if (response.contains("error")) return response.at("error").at("message");
  const Json& best = response.at("result").at("candidates").at(0);
  const std::string before = editor.text();
  editor.apply(best.at("edit"));
  std::string text = editor.text();
  if (response.at("result").contains("refusal")) {
    CHECK(text == before);
    return response.at("result").at("refusal");
  }
  const std::string pattern = best.at("regex");
  const std::string escaped = Json(pattern).dump();
  for (const auto& [written, name] : {std::pair{best.at("literal").get<std::string>(), "LITERAL"},
                                      {escaped.substr(1, escaped.size() - 2), "PATTERN"},
                                      {pattern, "PATTERN"}}) {
    if (const auto at = text.find(written); at != std::string::npos) {
      return text.replace(at, written.size(), name);
    }
  }
  return text;
}

std::string replaced(const char* language, const std::string& marked) {
  return edited(language, marked, {{"purpose", "replace"}});
}

std::string described(const char* language, const std::string& marked) {
  return edited(language, marked, {{"description", "3 digits"}});
}

/// "Insert regex here", for a regex that needs the `u` flag, or UTF mode.
std::string with_letters(const char* language, const std::string& marked) {
  return edited(language, marked, {{"purpose", "here"}}, "Zoë\nЖанна\nΕλένη\nJosé\nŁukasz\n");
}

}  // namespace

TEST_CASE("below samples in code, the regex is a comment unless a lone literal is harmless") {
  CHECK(edited("python", "a = [\n«  'AB-12',\n  'CD-345'\n»]\n") ==
        "a = [\n  'AB-12',\n  'CD-345'\n  # LITERAL\n]\n");
  CHECK(edited("python", "if a:  # «AB-12»\n  b\n") == "if a:  # AB-12\n# LITERAL\n  b\n");
  CHECK(edited("python", "def f():\n  '''\n    «AB-12»\n  '''\n") ==
        "def f():\n  '''\n    AB-12\n  '''\n  LITERAL\n");
  CHECK(edited("python", "a = 1\n«# AB-12»\nb = 2") == "a = 1\n# AB-12\nLITERAL\nb = 2");
  CHECK(edited("javascript", "a = 1\n«// AB-12»\n") == "a = 1\n// AB-12\n// LITERAL\n");
  CHECK(edited("javascript", "a = 1;\n«// AB-12»\n") == "a = 1;\n// AB-12\nLITERAL;\n");
  CHECK(edited("jsonc", "[\r\n«\"AB-12\"»\r\n]") == "[\r\n\"AB-12\"\r\n// LITERAL\r\n]");
  CHECK(edited("tsx", "f(<T,>(a: T) => <p>\n«AB-12» it's\n<A<B> /></p>)\n") ==
        "f(<T,>(a: T) => <p>\nAB-12 it's\n<A<B> /></p>)\n// LITERAL\n");
  CHECK(edited("vue", "<p>«AB-12»</p>\n") == "<p>AB-12</p>\n<!-- LITERAL -->\n");
  CHECK(edited("vue", "<script>\n«// AB-12»\n</script>") ==
        "<script>\n// AB-12\n// LITERAL\n</script>");
  CHECK(edited("vim", "let a = [«'AB-12'»,\n  \\ 1]\n") ==
        "let a = ['AB-12',\n  \\ 1]\n\" LITERAL\n");
  CHECK(edited("ada", "  «-- AB-12»\n") == "  -- AB-12\n  -- LITERAL\n");
}

TEST_CASE("a new line does not take a directive from its place") {
  CHECK(described("python", "«»#!/bin/python\n# coding: latin-1\na = 1") ==
        "#!/bin/python\n# coding: latin-1\n# LITERAL\na = 1");
  CHECK(described("dockerfile", "«»# syntax=a\n# escape=`\nFROM a") ==
        "# syntax=a\n# escape=`\n# LITERAL\nFROM a");
  CHECK(described("go", "/* «»int a; */\nimport \"C\"\n") ==
        "/* int a; */\nimport \"C\"\n// LITERAL\n");
}

TEST_CASE("with no safe place, nothing is inserted and the message holds the regex") {
  CHECK_THAT(edited("json", "[\n«\"AB-12\"»\n]"),
             contains_text("no comments") && contains_text("^"));
  CHECK_THAT(edited("php", "<?php\n«»\n", {{"description", "a question mark then >"}}),
             contains_text("would end"));
  CHECK_THAT(edited("ada", "«\"AB-12\",\n\"CD-345\"»"), contains_text("unknown"));

  Editor editor;
  editor.run(open_marked(editor, "[«\"AB-12\"»]", "json")[0], "Insert regex below");
  CHECK(editor.text() == "[\"AB-12\"]");
  CHECK_THAT(editor.messages, contains_text("Insert regex here"));
}

TEST_CASE("an unknown language is edited only in its comments, or at the cursor") {
  CHECK_THAT(edited("ocaml", "[\n«  101;\n  202;»\n]"), contains_text("unknown"));
  CHECK_THAT(described("ocaml", "let a«» = 1"), contains_text("unknown"));
  CHECK_THAT(replaced("ocaml", "«let a = 1\nlet b = 2»"), contains_text("nothing was replaced"));
  CHECK(replaced("ada", "  «-- AB-12\n  -- CD-345»\n") == "  -- LITERAL\n");
  CHECK(replaced("ada", "-- «AB-12»\n") == "-- LITERAL\n");
  CHECK(described("ocaml", "«»\n") == "LITERAL\n");
}

TEST_CASE("a file that the editor calls plain text is known by its extension") {
  const auto inserted = [](const char* uri) {
    Editor editor;
    editor.uri = uri;
    editor.run(open_marked(editor, "a = [\n«\"AB-12\"»\n]", "plaintext")[0], "Insert regex below");
    return editor.line(2);
  };
  CHECK(inserted("file:///a.toml").starts_with("# '^"));
  CHECK(inserted("file:///a.kt").starts_with("// \""));
  CHECK(inserted("file:///a.ml") == "]");
  CHECK(inserted("file:///a.py/notes").starts_with('^'));
  CHECK(inserted("file:///a.log.1").starts_with('^'));
}

TEST_CASE("a pattern goes after an operator or a command that lacks one") {
  CHECK(described("powershell", "if ($a -match «») {}") == "if ($a -match LITERAL) {}");
  CHECK(described("nginx", "location ~ «» {\n}") == "location ~ LITERAL {\n}");
  CHECK(described("zsh", "[[ $a =~ «» ]]") == "[[ $a =~ LITERAL ]]");
  CHECK(described("make", "a:\n\tgrep -c «» f") == "a:\n\tgrep -E -c LITERAL f");
  CHECK(described("sh", "sudo sed -i.orig '«»'") == "sudo sed -E -i.orig LITERAL");
  CHECK(described("sh", "echo use grep '«»'") == "echo use grep LITERAL");
  CHECK(described("sh", "a=(grep '«»')") == "a=(grep LITERAL)");
  CHECK(described("sh", "grep a «» f") == "grep a  f\n# LITERAL");
  CHECK(described("javascript", "f(/«»/) no\n  1)") == "f(//) no\n// LITERAL\n  1)");
  CHECK(described("julia", "a = r\"«»\"") == "a = r\"LITERAL\"");
  CHECK_THAT(described("sh", R"(grep -e 'a\|b' -e '«»')"), contains_text("basic regex"));
}

TEST_CASE("a regex that needs the u flag gets it in the same edit, or is refused") {
  CHECK(with_letters("js", "a = /x«»/g") == "a = /xPATTERN/gu");
  CHECK(with_letters("js", R"(a = /«»[\w-]{2}\./)") == R"(a = /PATTERN[\w-]{2}\./u)");
  CHECK(with_letters("js", "a = /x«»/u") == "a = /xPATTERN/u");
  CHECK(with_letters("js", "a = /«»/g") == "a = LITERALg");
  CHECK(with_letters("js", "a = /«»/u") == "a = LITERAL");
  CHECK(with_letters("js", "new RegExp('«»')") == "new RegExp(LITERAL)");
  CHECK(with_letters("js", "new RegExp('«»', 'g')") == "new RegExp('PATTERN', 'gu')");
  CHECK(with_letters("js", "new RegExp('x«»y')") == "new RegExp('xPATTERNy', 'u')");
  CHECK(with_letters("js", "RegExp('x«»' + y, 'u')") == "RegExp('xPATTERN' + y, 'u')");
  CHECK(described("js", "RegExp('x«»', 'g')") == "RegExp('xPATTERN', 'g')");
  for (const char* text : {"a = '«»'", "RegExp('«»', flags)", "RegExp('x«»' + y)", R"(a = /\-«»/)",
                           "a = /{x«»/", R"(a = /[\w-.]«»/)", R"(RegExp('\\_«»'))"}) {
    CAPTURE(text);
    CHECK_THAT(with_letters("js", text), contains_text("needs the u flag"));
  }
}

TEST_CASE("a regex that needs UTF mode gets it at the start of the pattern, or is refused") {
  CHECK(with_letters("php", "<?php preg_match('/x«»/', $a);") ==
        "<?php preg_match('/(*UTF)xPATTERN/', $a);");
  CHECK(with_letters("php", "<?php preg_match('/x«»/u', $a);") ==
        "<?php preg_match('/xPATTERN/u', $a);");
  CHECK(with_letters("elixir", "a = ~r/«»/") == "a = LITERAL");
  CHECK(with_letters("elixir", "a = ~r/x«»/i") == "a = ~r/(*UTF)xPATTERN/i");
  CHECK_THAT(with_letters("php", R"(<?php preg_match('/\xE9«»/', $a);)"),
             contains_text("UTF mode"));
  CHECK_THAT(with_letters("php", "<?php preg_match('{x«»}', $a);"), contains_text("UTF mode"));
}

TEST_CASE("an empty regex literal that starts a line is filled, and does not divide the last") {
  CHECK(described("js", "/«»/.test(a)") == "LITERAL.test(a)");
  CHECK(described("js", "if (b)\n  /«»/.test(a)") == "if (b)\n  LITERAL.test(a)");
  CHECK(described("js", "f(b)\n/«»/.test(a)") == "f(b)\n;LITERAL.test(a)");
}

TEST_CASE("the regex goes after a table, not among its rows") {
  CHECK(edited("csv", "a,«AB-12»\r\nb,CD-345\r\n\r\n") == "a,AB-12\r\nb,CD-345\r\nLITERAL\r\n\r\n");
  CHECK(described("tsv", "a«»\nb") == "a\nb\nLITERAL");
  CHECK(edited("markdown", "| a |\n|---|\n| «AB-12» |\n| b |\n\ntext") ==
        "| a |\n|---|\n| AB-12 |\n| b |\n\nLITERAL\n\ntext");
  CHECK(edited("markdown", "a | «AB-12»\nb | c") == "a | AB-12\nLITERAL\nb | c");
}

TEST_CASE("in an unknown language, \"Insert regex here\" says that it escaped nothing") {
  Editor editor;
  editor.open("AB-12\nCD-345\n", "log");
  editor.actions(lines(0, 2), {{"triggerKind", 2}});
  editor.uri = "file:///a.ml";
  editor.run(open_marked(editor, "let a = \"«»\"", "ocaml")[0], "Insert regex here");
  CHECK_THAT(editor.messages, contains_text("Nothing was escaped"));
}

TEST_CASE("replacing strings keeps their brackets, commas and comments") {
  CHECK(replaced("python", "«a = ['AB-12', 'CD-345']  # ids»") == "a = [LITERAL]  # ids");
  CHECK(replaced("python", "a = [\n«  'AB-12',  # one\n  'CD-345',  # two\n»  x]") ==
        "a = [\n  # one\n  LITERAL,  # two\n  x]");
  CHECK(replaced("yaml", "a:\n«  - AB-12 # one\n  - CD-345\n»") == "a:\n  - # one\n    LITERAL\n");
  CHECK(replaced("javascript", "f(\"«XY\\t1»\");") == "f(LITERAL);");
  CHECK(replaced("javascript", "f(😀, «XY-1»);") == "f(😀, LITERAL);");
  CHECK(replaced("go", "\t«// AB-12\n\t// CD-345\n»") == "\t// LITERAL\n");
  CHECK(replaced("plaintext", "«  AB-12\n  CD-345\n\n»rest") == "  LITERAL\n\nrest");
}

TEST_CASE("a string stays a string where nothing else could stand") {
  CHECK(replaced("javascript", "a = {'«AB-12»': 1}") == "a = {'PATTERN': 1}");
  CHECK(replaced("typescript", "type A = '«AB-12»'") == "type A = 'PATTERN'");
  CHECK(replaced("zig", "f(\"«AB-12»\");") == "f(\"PATTERN\");");
  CHECK(replaced("python", "a = b'«AB-12»'") == "a = b'PATTERN'");
  CHECK(edited("javascript", "f('«AB-12»')", {{"purpose", "replace"}, {"literal", "bare"}}) ==
        "f('PATTERN')");
}

TEST_CASE("part of a string takes a pattern without anchors, escaped for that string") {
  const Json params = {{"purpose", "replace"}, {"description", "3 digits"}};
  CHECK(edited("javascript", "f('id «123» x')", params) == "f('id PATTERN x')");
  const std::string text = edited("python", "f'{a} «123» x'", params);
  CHECK_THAT(text, contains_text("{{3}} x'") && !contains_text("^") && !contains_text("\""));
}

TEST_CASE("a regex does not join its neighbours in a comment, or land inside a class") {
  CHECK(replaced("javascript", "/* a *«AB-12»*/") == "/* a * LITERAL */");
  CHECK(replaced("lua", "--«AB-12»\n") == "-- LITERAL\n");
  CHECK_THAT(replaced("javascript", "a = /[x«AB-12»/]/"), contains_text("nothing was replaced"));
}

TEST_CASE("a replacement that would lose code is refused") {
  CHECK_THAT(replaced("python", "a = f(«»1)"), contains_text("select the samples"));
  CHECK_THAT(replaced("plaintext", "«AB-12» «CD-345»"), contains_text("2 selections"));
  for (const char* text : {"«a = f('AB-12')»", "«if a:»\n  b", "f'«{a}-12»'", "'\\x4«1-12»'",
                           "{'k': «'AB-12', 'CD-345'»: 1}", "'AB«-12', 'CD»-345'"}) {
    CAPTURE(text);
    CHECK_THAT(replaced("python", text), contains_text("nothing was replaced"));
  }
}

TEST_CASE("a description goes at the cursor only where the code wants a value") {
  CHECK(described("python", "a =«»\nb = 1") == "a = LITERAL\nb = 1");
  CHECK(described("python", "a = «» # why") == "a = LITERAL # why");
  CHECK(described("python", "re.compile(r'id=«»')") == "re.compile(r'id=PATTERN')");
  CHECK(described("yaml", "a: «»\nb: 1") == "a: LITERAL\nb: 1");
  CHECK(described("go", "a := regexp.MustCompile(«»)") == "a := regexp.MustCompile(LITERAL)");
  CHECK(described("java", "Pattern.compile(\"«»\")") == "Pattern.compile(LITERAL)");
  CHECK(described("tsx", "<a pattern='«»' />") == "<a pattern='PATTERN' />");

  CHECK(described("javascript", "a =«»\n  1") == "a =\n// LITERAL\n  1");
  CHECK(described("yaml", "a:«»\n- 1") == "a:\n# LITERAL\n- 1");
  CHECK(described("python", "def compile(«»):\n  a") == "def compile():\n# LITERAL\n  a");
  CHECK(described("python", "a = ['AB«»-12',\n  1]") == "a = ['AB-12',\n# LITERAL\n  1]");
  CHECK(described("go", "\t«»\n") == "\t// LITERAL\n");
}

TEST_CASE("\"Insert regex here\" takes the samples last selected, with their marks") {
  const Json automatic = {{"triggerKind", 2}};
  Editor editor;
  editor.open("AB-12\nCD-345\nEF-6789\nXY-999\n", "log");
  editor.run(lines(3, 1), "Mark");
  editor.actions(lines(0, 3), automatic);
  editor.notify("textDocument/didClose", {{"textDocument", {{"uri", editor.uri}}}});

  editor.uri = "file:///a.ts";
  const Range spot = open_marked(editor, "const id = new RegExp(\"«»\");\n", "typescript")[0];
  editor.actions({{0, 0}, {0, 5}}, automatic);
  CHECK(editor.actions(spot, automatic).empty());
  editor.run(spot, "Insert regex here, for \"AB-12\"");
  const auto pattern = [&] {
    const std::string line = editor.line(0);
    return Json::parse(
               line.substr(spot.start.character - 1, line.size() - spot.start.character - 1))
        .get<std::string>();
  };
  const std::string first = pattern();
  CHECK(matches(first, "CD-345"));
  CHECK_FALSE(matches(first, "XY-999"));
  CHECK(editor.shown == Json(cursor(0, editor.line(0).size() - 2)));

  CHECK_THAT(editor.hover(spot.start), contains_text("in use"));
  editor.run(spot, "Swap for");
  CHECK(pattern() != first);
  CHECK(matches(pattern(), "CD-345"));
}

TEST_CASE("\"Insert regex here\" needs samples") {
  CHECK_THAT(edited("python", "«»", {{"purpose", "here"}}), contains_text("no samples yet"));
}

TEST_CASE("text that nests without end is placed quickly, and does not overflow the stack") {
  std::string text = "«// AB-12»\n";
  const std::string piece = GENERATE("`${", "a = <a b={", "'\\'", "a = <a>");
  for (int i = 0; i < 50'000; ++i) text += piece;
  CHECK(edited("tsx", text).starts_with("// AB-12\n// LITERAL\n"));
}
