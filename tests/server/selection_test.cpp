#include <deque>

#include "server/lsp/presentation.h"
#include "server/selection/samples.h"
#include "server/strings.h"
#include "tests/support/catch.h"

using namespace inferex::server;
using Values = std::vector<std::string>;

namespace {

/// A line is selected whole, or else between « and ».
Samples read(std::string_view marked, std::string_view language_id = "plaintext") {
  std::deque<std::string> storage;
  std::vector<SelectedLine> lines;
  while (!marked.empty()) {
    std::string& line = storage.emplace_back(take_line(marked));
    const auto take_mark = [&](std::string_view mark, std::size_t absent) {
      const std::size_t at = line.find(mark);
      if (at != std::string::npos) line.erase(at, mark.size());
      return at == std::string::npos ? absent : at;
    };
    const std::size_t begin = take_mark("«", 0);
    const std::size_t end = take_mark("»", line.size());
    lines.push_back({line, std::string_view(line).substr(begin, end - begin)});
  }
  return read_samples(lines, syntax_of(language_id), LeadingComment::may_describe);
}

void check_unchanged(std::string_view text, std::string_view language_id = "plaintext") {
  CAPTURE(text);
  const Samples samples = read(text, language_id);
  std::string joined;
  for (const std::string& value : samples.values) joined += (joined.empty() ? "" : "\n") + value;
  CHECK(joined == text);
  CHECK(samples.layout.is_whole_lines());
}

}  // namespace

TEST_CASE("the fences of a Markdown code block are no samples") {
  CHECK(read("```text\na1\nb2\n```", "markdown").values == Values{"a1", "b2"});
  check_unchanged("```", "markdown");
  check_unchanged("```\na1");
}

TEST_CASE("the lines that only open and close a long string are no samples") {
  CHECK(read("ids = r'''\na1\nb2\n'''", "python").values == Values{"a1", "b2"});
  check_unchanged("'''\na1");
}

TEST_CASE("the quotes of a long string are no part of a sample on their line") {
  for (const char* text :
       {"ids = '''a1\n    b2'''", "\"\"\"a1\nb2\n\"\"\"", "f('''\n  a1\n  b2''')",
        "ids = '''«a1\nb2»'''", "'''a1''',\n'''b2''',"}) {
    CAPTURE(text);
    CHECK(read(text, "python").values == Values{"a1", "b2"});
  }
  check_unchanged("a1'''\nb2");
}

TEST_CASE("a list of numbers in code gives the numbers") {
  for (const char* text : {"101,\n-2.5,", "a = [\n  101,  # first\n  -2.5\n]", "a = [101,-2.5]",
                           "f(«101, -2.5», x)"}) {
    CAPTURE(text);
    const Samples samples = read(text, "python");
    CHECK(samples.values == Values{"101", "-2.5"});
    CHECK(summary_of(samples) == "2 samples, from a list of numbers");
  }
  check_unchanged("1,234", "python");
  check_unchanged("1, 2\n3, 4", "python");
  check_unchanged("101\n202", "python");
  check_unchanged("101,\n202,", "csv");
}

TEST_CASE("in a shell, spaces join the strings of a list") {
  CHECK(read("'a 1' 'b2'", "sh").values == Values{"a 1", "b2"});
  check_unchanged("'a 1' 'b2'");
}

TEST_CASE("blank lines and common indentation are ignored") {
  CHECK(read("    a1\n\n  \n      b2 ").values == Values{"a1", "  b2 "});
  CHECK(read("\t«a1\n\tb2").values == Values{"a1", "b2"});
}

TEST_CASE("part of a line is a sample") {
  const Samples samples = read("id=«AB-1» ok\nid=«CD-22» no");
  CHECK(samples.values == Values{"AB-1", "CD-22"});
  CHECK(samples.layout.partial);
  CHECK(read("# order «AB-1» failed", "python").values == Values{"AB-1"});
}

TEST_CASE("comments give their contents") {
  for (const char* text :
       {"# A-1\n#\n  #   B-2 ", "// A-1\n//B-2", "/// A-1\n/// B-2", "-- A-1\n-- B-2",
        ";; A-1\n;; B-2", "/* A-1 */\n/*B-2*/", "/**\n * A-1\n * B-2\n */", "/*\nA-1\nB-2\n*/",
        " * A-1\n * B-2", "<!-- A-1 -->\n<!-- B-2 -->", "// «A-1\n// B-2", "// - A-1\n// - B-2",
        "// \"A-1\",\n// \"B-2\""}) {
    CAPTURE(text);
    const Samples samples = read(text, "cpp");
    CHECK(samples.values == Values{"A-1", "B-2"});
    CHECK(samples.description.empty());
    CHECK(samples.layout.commented);
  }
  CHECK(read("\" A-1\n\" B-2", "vim").values == Values{"A-1", "B-2"});
}

TEST_CASE("list items give their contents") {
  for (const char* text : {"- a b\n- c", "* a b\n  * c", "9. a b\n10. c", "1) a b\n1) c",
                           "- [ ] a b\n- [x] c", "- \"a b\"\n- 'c'"}) {
    CAPTURE(text);
    CHECK(read(text).values == Values{"a b", "c"});
  }
}

TEST_CASE("quoted strings with commas give their contents") {
  for (const char* text :
       {"\"a\",\n\"b\"", "'a', 'b'", "[\"a\", \"b\"]", "ids = [\n  \"a\",\n  \"b\",\n];",
        "\"a\",  # first\n\"b\",", "f(«\"a\", \"b\"», 3)"}) {
    CAPTURE(text);
    const Samples samples = read(text, "python");
    CHECK(samples.values == Values{"a", "b"});
    CHECK(summary_of(samples) == "2 samples, from quoted strings");
  }
}

TEST_CASE("strings are unescaped as their language does it") {
  CHECK(read(R"("a\"b\\", "\t\x41\u00e9\ud83d\ude00\u{4e2d}\101", "\d", r"\n", "")", "python")
            .values == Values{"a\"b\\", "\tAé😀中A", "\\d", "\\n", ""});
  CHECK(read(R"("\d", `\t`)", "javascript").values == Values{"d", "\t"});
  CHECK(read(R"(`\t`, "\t")", "go").values == Values{"\\t", "\t"});
  CHECK(read(R"('it''s', 'C:\')", "yaml").values == Values{"it's", "C:\\"});
  CHECK(read(R"('it\'s', '\n')", "php").values == Values{"it's", "\\n"});
  CHECK(read(R"(@"C:\x""y", "z")", "csharp").values == Values{"C:\\x\"y", "z"});
  CHECK(read(R"("\ud83d", "\xZ")", "python").values == Values{"\\ud83d", "\\xZ"});
}

TEST_CASE("samples that only look wrapped stay whole") {
  check_unchanged("#ff0000\n#00ff00", "python");
  check_unchanged("//cdn.example.com/a\n//cdn.example.com/b");
  check_unchanged("-12\n-7");
  check_unchanged("--force\n--all");
  check_unchanged("/*.log\n/*.tmp");
  check_unchanged("+ added\n- removed");
  check_unchanged("3. März\n17. Mai");
  check_unchanged("\"a\",\"b\"\n\"c\",\"d\"", "python");
  check_unchanged("\"a\"\n\"b\"");
  check_unchanged("\"open,\n\"b\"");
  check_unchanged("a = require('a')", "javascript");
  check_unchanged("a = ['x']\nb = ['y']", "python");
  check_unchanged("a=1\n# note\nb=2");
}

TEST_CASE("English in a comment is a description") {
  const std::string english = "3 capital letters, a dash, then 4 digits";
  CHECK(read("# " + english) == Samples{{}, english, {.commented = true}});
  CHECK(read("# 3 capital letters, a dash,\n# then 4 digits").description == english);
  for (const char* below : {"# ABC-1234", "ABC-1234", "# e.g. ABC-1234",
                            "# Examples:\n# - ABC-1234", "\"ABC-1234\","}) {
    CAPTURE(below);
    const Samples samples = read("# " + english + "\n" + below, "python");
    CHECK(samples.description == english);
    CHECK(samples.values == Values{"ABC-1234"});
  }
  CHECK(read("# uuid").description == "uuid");
  CHECK(read("# 4 digits").description == "4 digits");
  CHECK(read("# two capitalised words\n# Ada Lovelace").values == Values{"Ada Lovelace"});
  CHECK(read("# open tickets\n# AB-1\n# CD-2").values == Values{"AB-1", "CD-2"});
}

TEST_CASE("commented samples made of words are not a description") {
  for (const char* text : {"# Ada Lovelace\n# Alan Turing", "# Order number 12\n# Order number 345",
                           "# date\n# colour", "# int size;\n# f(x_1);",
                           "# ERROR disk is full\n# WARN the fan is slow", "# AB-1"}) {
    CAPTURE(text);
    CHECK(read(text).description.empty());
  }
}

TEST_CASE("users' text does not become Markdown or a link") {
  CHECK(markdown_text("see [x](command:evil) *now*") == "see `[x](command:evil)` `*now*`");
  CHECK(markdown_text("`a`` <img> http://x") == "``` `a`` ``` `<img>` `http://x`");
  CHECK(plain_message("[x](command:evil)\x1b[2J") == "[x] (command:evil)\\x1b[2J");
}
