// These start from written regexes, so that refitting the grammar cannot change them.
#include "engine/automata/compare.h"
#include "engine/explain/difference.h"
#include "engine/lines/grouping/header.h"
#include "engine/lines/similar.h"
#include "engine/regex/parse.h"
#include "engine/template/captures.h"
#include "engine/template/template_of.h"
#include "engine/text/utf8.h"
#include "tests/infer/selection.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

Hypothesis written(std::string_view pattern, const Strings& samples = {}) {
  std::vector<std::u32string> decoded;
  for (const std::string& sample : samples) decoded.push_back(decode_utf8(sample));
  const Regex regex = parse_regex(pattern, Notation::boolean);
  return {regex, template_of(regex, decoded)};
}

std::string printed(const Regex& regex) { return print(regex, {.anchors = false}).text; }

std::string contrast(std::string_view alternative, std::string_view first,
                     const Strings& samples = {}) {
  const Hypothesis a = written(alternative, samples);
  const Hypothesis b = written(first, samples);
  return difference(a.shape, b.shape, compare(a.regex, b.regex).value_or(Comparison{}),
                    Dialect::javascript);
}

std::string grouped(std::string_view pattern, const Strings& samples = {}) {
  const Regex regex = with_named_groups(written(pattern, samples).shape);
  CHECK(same_language(regex, parse_regex(pattern)));
  return printed(regex);
}

Strings meanings(std::string_view pattern, const Strings& samples = {}) {
  Strings meanings;
  for (const Explanation& row : explain(written(pattern, samples), Dialect::javascript)) {
    meanings.push_back(row.meaning);
  }
  return meanings;
}

using Views = std::vector<std::string_view>;

bool is_near(std::string_view pattern, std::string_view line) {
  return !near_misses(parse_regex(pattern), Views{line}, {}).empty();
}

std::string_view message_of(const Views& lines) {
  const std::vector<grouping::Header> headers = grouping::Header::learn(lines);
  Views cells;
  return headers.empty() ? lines[0] : headers[0].cut(lines[0], cells).value_or("");
}

}  // namespace

TEST_CASE("a difference names the part that changed") {
  CHECK(contrast(R"(ID-\d{4})", R"(ID-\d+)") ==
        "stricter: exactly 4 digits instead of one or more");
  CHECK(contrast(R"(\[\w+\])", R"(\[(?:INFO|WARN)\])") ==
        "looser: any word instead of INFO or WARN");
  CHECK(contrast(R"(\w+ port \d{1,3})", R"(\w+ port \d{2,})") ==
        R"(1 to 3 digits instead of at least 2 after "port")");
  CHECK(contrast(R"(\d{2}:\d+:\d)", R"(\d+:\d+:\d+)") ==
        "stricter: exactly 2 digits instead of one or more at the start, and 1 more change");
  CHECK(contrast(R"(\w+ pid=\d{4} .+)", R"(\w+ pid=\d+ .+)").ends_with(R"(one or more in "pid")"));
  CHECK(contrast(R"(\d+:\d\d:\d\d .+)", R"(\d{2}:\d\d:\d\d .+)", {"09:41:07 up", "23:05:59 down"})
            .ends_with("in the time"));
  CHECK(contrast(R"(-?\d+)", R"(\d+)") == R"(looser: also allows "-" at the start)");
  CHECK(contrast(R"(a\d|b-\d)", R"([a-z]-?\d)") == "stricter: 2 formats instead of 1");
}

TEST_CASE("a difference leaves out what the two have in common") {
  CHECK(contrast("[a-z][a-z]+", "[a-z]+") ==
        "stricter: at least 2 lowercase letters instead of one or more");
  CHECK(contrast(R"((?:,\d)+)", R"((?:,\d){3})") ==
        "looser: a group one or more times instead of exactly 3");
  CHECK(contrast("[a-z0-9:<>]+", "[a-z:<>]+") == "looser: also allows digits");
  CHECK(contrast("[a-z.]+", "[a-z./]+") == R"(stricter: allows no "/")");
  CHECK(contrast("[a-z:<>]{2}", "[a-z:<>]+") ==
        "stricter: exactly 2 characters instead of one or more");
  CHECK(contrast(R"(\d)", R"(\d+)") == "stricter: exactly 1 digit instead of one or more");
  CHECK(contrast(R"(\d+ \d+)", R"(\d{3} \d{3})") ==
        "looser: one or more digits instead of exactly 3 in 2 places");
  CHECK(contrast(R"(\d+)", R"(\d+(?:px)?)") == R"(stricter: does not allow "px" at the end)");
  CHECK(contrast(R"(\w+&~(tmp))", R"(\w+)") == R"(stricter: rules out "tmp")");
}

TEST_CASE("scripts go by their names") {
  CHECK(meanings("[ЁА-яё]+") == Strings{"one or more Cyrillic letters"});
  CHECK(meanings("[ぁ-ヿ一-鿿]{2}") == Strings{"exactly 2 kana characters or CJK characters"});
  CHECK(meanings("[☀-➿🀀-🫿]") == Strings{"an emoji"});
  CHECK(meanings("[а-г]") == Strings{R"(a character from "а" to "г")"});
}

TEST_CASE("a group takes a whole field, and no spelling") {
  CHECK(grouped(R"(https?://[a-z]+)") == R"(https?://(?<name>[a-z]+))");
  CHECK(grouped(R"(\d+\.\d+\.\d+(?:-beta)?)") ==
        R"((?<number>\d+\.\d+\.\d+)(?<suffix>(?:-beta)?))");
  CHECK(grouped(R"([a-z]+:x:\d+)") == R"((?<name>[a-z]+):x:(?<number>\d+))");
  CHECK(grouped(R"(\d+年\d+月\d+日)", {"2024年3月15日", "1999年12月1日"}) ==
        R"((?<date>\d+年\d+月\d+日))");
  CHECK(grouped(R"(\$\d{1,3}(?:,\d{3})*\.\d{2})", {"$1,204.50", "$7.25", "$19.99"}) ==
        R"((?<price>\$\d{1,3}(?:,\d{3})*\.\d{2}))");
}

TEST_CASE("groups are named from the evidence") {
  CHECK(grouped(R"(sshd\[\d+\]: user_id=\w+ port \d+)") ==
        R"(sshd\[(?<pid>\d+)\]: user_id=(?<userId>\w+) port (?<port>\d+))");
  CHECK(grouped(R"("total": -?\d+(?:\.\d+)?)") == R"("total": (?<total>-?\d+(?:\.\d+)?))");
  CHECK(grouped(R"(\d{4}-\d{2}-\d{2} (?:INFO|WARN) app: .+)",
                {"2024-03-15 INFO app: up", "2023-11-02 WARN app: low on disk"}) ==
        R"((?<date>\d{4}-\d{2}-\d{2}) (?<level>INFO|WARN) app: (?<message>.+))");
  CHECK(grouped(R"(\d+ bytes(?: code=\d+)?)") == R"((?<bytes>\d+) bytes(?: code=(?<code>\d+))?)");
}

TEST_CASE("group names are unique and legal") {
  CHECK(grouped(R"(x=\d+,x=\d+,x2=\d+)") == R"(x=(?<firstX>\d+),x=(?<secondX>\d+),x2=(?<x2>\d+))");
  CHECK(grouped(R"(größe=\d+ 2ND-TRY=\d+)") == R"(größe=(?<grosse>\d+) 2ND-TRY=(?<ndTry>\d+))");
  CHECK(grouped(std::string(50, 'k') + R"(=\d)").find(std::string(33, 'k') + ">") ==
        std::string::npos);
}

TEST_CASE("an explanation is short and in plain English") {
  CHECK(meanings(R"([A-Z]{3}-\d{4,6})") ==
        Strings{"exactly 3 capital letters", R"("-")", "4 to 6 digits"});
  CHECK(meanings(R"(\d{2}:\d{2}:\d{2} [0-9a-f]{8} "[^"]+" (?:red|tan))",
                 {R"(09:41:07 3fa94c01 "a b" red)", R"(23:05:59 b7e2d958 "c" tan)"}) ==
        Strings{"a time", "exactly 8 hex digits", "any text without double quotes",
                R"("red" or "tan")"});
  std::string wide;
  for (int column = 0; column < 50; ++column) wide += R"(\d+;)";
  CHECK(meanings(wide).size() == 16);
  CHECK(meanings(wide).back() == "35 more fields");
}

TEST_CASE("a format is named from the values, and not from the regex") {
  const std::string_view postcode = R"([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})";
  CHECK(meanings(postcode, {"SW1A 1AA", "M1 1AE", "B33 8TH"}) == Strings{"a UK postcode"});
  const std::string_view date = R"(on 20\d{2}-\d{2}-\d{2})";
  CHECK(meanings(date, {"on 2024-03-15", "on 2019-11-30"}).back() == "an ISO date");
  CHECK(meanings(date, {"on 2024-63-15", "on 2019-11-80"}).back() != "an ISO date");
  CHECK(meanings("[a-z]+", {"oak", "elm", "birch"}) == Strings{"any lowercase word"});
}

TEST_CASE("a format of whole lines is named, and its fields are captured apart") {
  const std::string_view pattern = R"(  File "[^"]+", line \d+, in \w+)";
  const Strings lines{R"(  File "a/b.py", line 12, in run)", R"(  File "c.py", line 7, in load)"};
  CHECK(format_names(written(pattern, lines).shape) == Strings{"a Python traceback line"});
  CHECK(grouped(pattern, lines) ==
        R"x(  File "(?<file>[^"]+)", line (?<line>\d+), in (?<function>\w+))x");
}

TEST_CASE("a rule for the whole line is explained apart") {
  CHECK(meanings(R"(\w+&~(tmp))") == Strings{"any word", R"(the line is not: "tmp")"});
}

TEST_CASE("a near miss differs by a count, a class or a word, and no more") {
  CHECK(is_near(R"(ID-\d{4})", "ID-12345"));
  CHECK(is_near(R"(\d{2}:\d{2})", "9:30"));
  CHECK(is_near(R"(took \d+ ms)", "took 1.5 ms"));
  CHECK(is_near(R"(user [a-z]+ left)", "user web01 left"));
  CHECK(is_near(R"((?:GET|PUT) /api/\d+)", "POST /api/17"));
  CHECK(is_near(R"(libc:amd\d+ ok)", "libc:all ok"));
  CHECK_FALSE(is_near(R"(ID-\d{4})", "ID-1234"));
  CHECK_FALSE(is_near(R"(\d{4})", "word"));
  CHECK_FALSE(is_near(R"(\d{4}-\d{2}-\d{2})", "555-123-4567"));
  CHECK_FALSE(is_near(R"([A-Z]{2}-\d+)", "foo-bar"));
  CHECK_FALSE(is_near(R"([A-Z]{2}-\d+)", "AB:12"));
}

TEST_CASE("a header ends where the messages start") {
  CHECK(message_of({"7  db: disk full", "12 web: (1, 2) retried"}) == " disk full");
  CHECK(message_of({"09:41 gate sshd[7]: Failed: 3", "09:42 hub cron: ok"}) == " Failed: 3");
  CHECK(message_of({"1|a|disk is full", "22|b|all is well"}) == "|disk is full");
  CHECK(message_of({"Host: a", "Accept: b"}) == "Host: a");
}

}  // namespace inferex::test
