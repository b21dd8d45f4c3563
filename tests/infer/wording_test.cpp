// These start from written regexes, so that refitting the grammar cannot change them.
#include "engine/automata/compare.h"
#include "engine/candidates/difference.h"
#include "engine/candidates/named_groups.h"
#include "engine/candidates/parts.h"
#include "engine/candidates/widen.h"
#include "engine/regex/parse.h"
#include "tests/infer/selection.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

Hypothesis written(std::string_view pattern) { return {.regex = parse_regex(pattern)}; }

std::string printed(const Regex& regex) { return print(regex, {.anchors = false}).text; }

std::string contrast(std::string_view alternative, std::string_view first) {
  const Hypothesis a = written(alternative);
  const Hypothesis b = written(first);
  return difference(a, b, compare(a.regex, b.regex).value_or(Comparison{}), Dialect::javascript);
}

std::string grouped(std::string_view pattern) {
  const Regex regex = with_named_groups(written(pattern));
  CHECK(same_language(regex, parse_regex(pattern)));
  return printed(regex);
}

Strings meanings(std::string_view pattern) {
  Strings meanings;
  for (const Explanation& row : explain({.hypothesis = written(pattern)}, Dialect::javascript)) {
    meanings.push_back(row.meaning);
  }
  return meanings;
}

using Views = std::vector<std::string_view>;

std::string widened(std::string_view pattern, const Views& context) {
  const auto widening = widen_to_similar(written(pattern), context, LineCheck({}, false, {}), {});
  return widening ? printed(widening->hypothesis.regex) : "unchanged";
}

std::string stretched(std::string_view pattern, const Views& lines) {
  LineCheck examples(lines, true, {});
  return printed(stretch_over(written(pattern), examples, {}).regex);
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
  CHECK(contrast(R"(\d+:\d\d:\d\d .+)", R"(\d{2}:\d\d:\d\d .+)").ends_with("in the time"));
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
  CHECK(contrast(R"(\d{2,4}(?:-\d{2,4})+)", R"(\d{4}-\d{2}-\d{2})").ends_with("instead of a date"));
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
        R"((?<version>\d+\.\d+\.\d+)(?<suffix>(?:-beta)?))");
  CHECK(grouped(R"([a-z]+:x:\d+)") == R"((?<name>[a-z]+):x:(?<number>\d+))");
  CHECK(grouped(R"(\d+年\d+月)") == R"((?<year>\d+)年(?<month>\d+)月)");
  Hypothesis price = written(R"(\d{1,3}(?:,\d{3})*\.\d{2})");
  price.shape = template_for({{{parse_regex(R"(\d{1,3}(?:,\d{3})*)"), "amount", "an amount"},
                               {parse_regex(R"(\.)")},
                               {parse_regex(R"(\d{2})")}}});
  CHECK(printed(with_named_groups(price)) == R"((?<amount>\d{1,3}(?:,\d{3})*\.\d{2}))");
}

TEST_CASE("a header names the groups of its columns") {
  CHECK(printed(with_named_groups(written(R"(\d+(?:,\d+){2})"), U"x,y,z")) ==
        R"((?<x>\d+),(?<y>\d+),(?<z>\d+))");
  CHECK(grouped(R"(\d+;[A-Z]{2};\d+|Order ID;country;qty)") ==
        R"((?<orderID>\d+);(?<country>[A-Z]{2});(?<qty>\d+)|Order ID;country;qty)");
  CHECK(grouped(R"(\d+;\d+|a;b;c)") == R"((?<number>\d+);(?<number2>\d+)|a;b;c)");
}

TEST_CASE("groups are named from the evidence") {
  CHECK(grouped(R"(sshd\[\d+\]: user_id=\w+ port \d+)") ==
        R"(sshd\[(?<pid>\d+)\]: user_id=(?<userId>\w+) port (?<port>\d+))");
  CHECK(grouped(R"("total": -?\d+(?:\.\d+)?)") == R"("total": (?<total>-?\d+(?:\.\d+)?))");
  CHECK(grouped(R"(\d{4}-\d{2}-\d{2} (?:INFO|WARN) app: .+)") ==
        R"((?<date>\d{4}-\d{2}-\d{2}) (?<level>INFO|WARN) app: (?<message>.+))");
  CHECK(grouped(R"(\d+ bytes(?: code=\d+)?)") == R"((?<bytes>\d+) bytes(?: code=(?<code>\d+))?)");
}

TEST_CASE("group names are unique and legal") {
  CHECK(grouped(R"(x=\d+,x=\d+,x2=\d+)") == R"(x=(?<x>\d+),x=(?<x2>\d+),x2=(?<x22>\d+))");
  CHECK(grouped(R"(größe=\d+ 2ND-TRY=\d+)") == R"(größe=(?<number>\d+) 2ND-TRY=(?<ndTry>\d+))");
  CHECK(grouped(std::string(50, 'k') + R"(=\d)").find(std::string(33, 'k') + ">") ==
        std::string::npos);
}

TEST_CASE("an explanation is short and in plain English") {
  CHECK(meanings(R"([A-Z]{3}-\d{4,6})") ==
        Strings{"exactly 3 capital letters", R"("-")", "4 to 6 digits"});
  CHECK(meanings(R"(\d{2}:\d{2}:\d{2} [0-9a-f]{8} "[^"]+" (?:on|off))") ==
        Strings{"a time", "exactly 8 hex digits", "any text without double quotes",
                R"("on" or "off")"});
  std::string wide;
  for (int column = 0; column < 50; ++column) wide += R"(\d+;)";
  CHECK(meanings(wide).size() == 16);
  CHECK(meanings(wide).back() == "35 more fields");
}

TEST_CASE("widening changes a count, a class or a word, and no more") {
  CHECK(widened(R"(ID-\d{4})", {"ID-12345"}) == R"(ID-\d+)");
  CHECK(widened(R"(\d{2}:\d{2})", {"9:30"}) == R"(\d{1,2}:\d{2})");
  CHECK(widened(R"(took \d+ ms)", {"took 1.5 ms"}) == R"(took \d+(?:\.\d+)? ms)");
  CHECK(widened(R"(user [a-z]+ left)", {"user web01 left"}) == R"(user [a-z0-9]+ left)");
  CHECK(widened(R"((?:GET|PUT) /api/\d+)", {"POST /api/17"}) == R"((?:GET|PUT|POST) /api/\d+)");
  CHECK(widened(R"(rack R\d{2})", {"rack R7"}) == R"(rack R\d{1,2})");
  CHECK(widened(R"(libc:amd\d+ ok)", {"libc:all ok"}) == R"(libc:[a-z0-9]+ ok)");
  CHECK(widened(R"(\d{4}-\d{2}-\d{2})", {"555-123-4567"}) == "unchanged");
  CHECK(widened(R"([A-Z]{2}-\d+)", {"foo-bar", "AB:12"}) == "unchanged");
}

TEST_CASE("stretching keeps the start that the lines share") {
  CHECK(stretched(R"(\d{2} [a-z]+: disk full)", {"7 db: disk full", "12 web: (1, 2) retried"}) ==
        R"(\d{1,2} [a-z]+: .+)");
  CHECK(stretched(R"(\d+,\d+)", {"1,2", "# end"}) == R"(\d+,\d+|# end)");
}

}  // namespace inferex::test
