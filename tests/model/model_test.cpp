// The weights get refitted, so these cases judge a regex by lines that it must take and refuse, and
// pin its text only where the grammar leaves no choice.
#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/dialects/print.h"
#include "engine/formats/catalogue.h"
#include "engine/model/model.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/fields.h"
#include "engine/template/template_of.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "tests/support/catch.h"

namespace inferex {
namespace {

using Lines = std::vector<std::string>;

Problem problem_of(const Lines& examples, const Lines& negatives = {}) {
  Problem problem;
  for (const std::string& line : examples) problem.examples.push_back(decode_utf8(line));
  for (const std::string& line : negatives) problem.negatives.push_back(decode_utf8(line));
  std::sort(problem.examples.begin(), problem.examples.end());
  return problem;
}

Regex first_for(const Lines& examples, const Lines& negatives = {}) {
  return model::search(problem_of(examples, negatives)).ranked.at(0).regex;
}

std::string text_of(const Regex& regex) {
  return print(normal_form(regex), {.anchors = false}).text;
}

void check(const Regex& regex, const Lines& accepted, const Lines& refused) {
  INFO((is_boolean(regex) ? "a regex with conditions" : text_of(regex)));
  Matcher matcher(regex);
  for (const std::string& line : accepted) {
    INFO(line);
    CHECK(matcher.matches(line));
  }
  for (const std::string& line : refused) {
    INFO(line);
    CHECK_FALSE(matcher.matches(line));
  }
}

std::string random_line(std::mt19937& random) {
  static const Lines pieces{"a",    "Zq",       "7",          "042",      "-",
                            ".",    ":",        " ",          "  ",       "\t",
                            ",",    "/",        "(",          ")",        "\"",
                            "é",    "中",       "😀",         "№",        "\n",
                            "0x1f", "12:30:45", "2021-06-01", "10.1.1.9", "de4db33f",
                            "May",  "\\",       "$1,200",     "=",        std::string(1, '\0')};
  std::string line;
  for (auto count = random() % 7; count > 0; --count) line += pieces[random() % pieces.size()];
  return line;
}

TEST_CASE("well-known formats shed the accidents of neighbouring lines") {
  CHECK(text_of(first_for({"2021-06-01", "2021-06-02", "2021-06-09"})) == R"(\d{4}-\d{2}-\d{2})");
  CHECK(text_of(first_for({"10.1.1.7", "10.1.1.8", "10.1.1.9"})) == R"((?:\d{1,3}\.){3}\d{1,3})");
  check(first_for({"$2,300", "$41,250", "$7,005"}), {"$15", "$1,000,000"}, {"$2300,5", "2,300"});
}

TEST_CASE("a log event keeps its words and frees its fields") {
  check(first_for({"Jun  3 10:15:01 node4 kiosk[311]: Session 18 closed after 340 ms",
                   "Jun  3 10:15:02 node4 kiosk[311]: Session 19 closed after 12 ms",
                   "Jun  3 10:15:07 node4 kiosk[311]: Session 24 closed after 2051 ms",
                   "Jun  3 10:15:09 node4 kiosk[311]: Session 25 closed after 97 ms"}),
        {"Nov 21 23:59:40 node4 kiosk[40122]: Session 1204 closed after 5 ms"},
        {"Jun  3 10:15:01 node4 kiosk[311]: Session 18 opened after 340 ms",
         "Jun  3 10:15:01 node4 kiosk[311]: Session x closed after 340 ms"});
}

TEST_CASE("optional parts, lists and free text") {
  check(first_for({"3", "17.25", "240", "0.5", "88.125"}), {"1000", "6.0"}, {"3.", ".5", "1.2.3"});
  check(first_for({"oak, elm", "fir", "ash, yew, pine", "larch, birch, alder, beech"}),
        {"maple, oak, fir, elm, ash"}, {"oak,, elm", "oak, "});
  check(first_for({"[12] disk is nearly full", "[7] can't reach 10.0.0.1: timed out", "[301] done!",
                   "[45] retrying (3 of 5) in a while"}),
        {"[9] anything at all?"}, {"[x] done", "done"});
}

TEST_CASE("a table keeps its columns, with quoted and empty cells") {
  check(first_for({R"(7,"Pears, ripe",42,NY)", "8,Plum jam,37,CA", R"(9,"Figs, dry",,TX)",
                   "10,Kale,29,"}),
        {R"(11,"Leeks, cut",5,OH)", "12,Red cabbage,,"}, {"12,Leeks, cut,5,OH", "12,Kale,5"});
  check(first_for({R"(1,"Bolt",4)", R"(2,"Nut ""M4""",50)", R"(3,"Washer, flat",6)"}),
        {R"(4,"Pipe 1/2"" long",7)"}, {R"(4,"Pipe"x",7)"});
  check(first_for({"HOME_MODE       0700", "LOG_OK\t\tyes", "MAIL_DIR\t/var/mail", "UMASK\t\t022"}),
        {"TTY_GROUP tty"}, {"UMASK", "022"});
}

TEST_CASE("padding has no fixed width") {
  check(first_for({"pump  1204 started", "valve  3318 started", "fan  9001 started"}),
        {"fan    7 started", "fan 40000 started"}, {"fan9001 started"});
}

TEST_CASE("groups of digits keep their lengths where separators are optional") {
  check(first_for({"40-17-93", "826105", "57 20 48"}), {"11-22-33", "904417"},
        {"4017", "4-017-93"});
}

TEST_CASE("a negative from another subnet pins the shared start") {
  check(first_for({"10.4.7.1", "10.4.7.77", "10.4.7.200"}, {"10.4.8.1", "172.16.9.77"}),
        {"10.4.7.9"}, {"10.5.7.1", "11.4.7.1"});
}

TEST_CASE("a sample that is a well-known bound is the bound") {
  check(first_for({"80", "443", "8080", "65535"}, {"70000"}), {"1", "65534"}, {"65536"});
}

TEST_CASE("text in other scripts is handled by character") {
  check(first_for({"Москва 12", "Тула 7", "Омск 340", "Пермь 58"}), {"Казань 1"}, {"Омск", "12 7"});
  check(first_for({"Málaga", "Gdańsk", "Tromsø", "Besançon", "Lyon"}), {"Győr"}, {"Ly0n", "a b"});
}

TEST_CASE("one sample is generalised") {
  check(first_for({"2021-06-01"}), {"1999-12-31"}, {"2021-06"});
  CHECK(first_for({"walrus"}).kind() != Regex::Kind::literal);
}

TEST_CASE("two formats become an alternation of whole formats") {
  const Hypotheses found =
      model::search(problem_of({"10.0.0.1", "172.16.4.20", "192.168.7.3", "0a:1b:2c:3d:4e:5f",
                                "f0:9e:4a:00:12:bc", "52:54:00:ab:cd:ef"}));
  CHECK(layouts_of(template_of(found.ranked.at(0).regex, {})).size() == 2);
  check(found.ranked[0].regex, {"8.8.8.8", "aa:bb:cc:dd:ee:ff"}, {"10.0.0", "0a:1b.2c"});
}

TEST_CASE("negatives reach regexes that the search would not offer without them") {
  const Lines dates{"2021-06-01", "2021-07-12", "2021-11-30", "2021-02-08"};
  check(first_for(dates, {"2020-06-01"}), {"2021-03-15"}, {"2020-06-01"});
  check(first_for({"kkk1", "kkkk23", "kkkkkk456"}, {"kk1", "abc1"}), {"kkkkk99"}, {"kk1", "abc1"});
}

TEST_CASE("a negative teaches a rule, which holds for strings like it") {
  check(first_for({"80", "443", "8080", "51234"}, {"70000", "65536"}), {"22", "65535"}, {"99999"});
  check(first_for({"maria", "jo_smith", "kev88", "a_long_user_name"}, {"9lives"}), {"tom7"},
        {"4you"});
  check(first_for({"Tr0ub4dor", "Passw0rd1", "Xk39fhqp", "hunTer2000"}, {"Password", "Letmeinnow"}),
        {"Zebra77up"}, {"Nodigitshere"});
}

TEST_CASE("a negative that the answer already rejects leaves it unchanged") {
  for (const Lines& examples : {Lines{"ab193", "cd457"}, Lines{"09:30", "23:59", "14:05"},
                                Lines{"test_api.py", "test_db_utils.py", "test_x.py"}}) {
    CHECK(first_for(examples, {"no match?", "ab 19!"}) == first_for(examples));
  }
}

TEST_CASE("when no rule fits, only the negative itself is excluded") {
  check(first_for({"K-1482", "K-7730", "K-3095", "K-5261"}, {"K-4417"}),
        {"K-4418", "K-4407", "K-9417", "K-2000"}, {"K-4417"});
}

TEST_CASE("codes keep their order of letters and digits, whatever the digits are") {
  for (const char* code : {"ab123", "ab193", "ab000", "ab987"}) {
    check(first_for({code, "cd457"}), {"xy550"}, {"550xy", "x5y50"});
  }
}

TEST_CASE("a field knows its format and its values") {
  const Parts parts =
      model::search(problem_of({"ship to SW1A 1AA", "ship to M1 1AE", "ship to B33 8TH"}))
          .ranked.at(0)
          .shape.parts;
  REQUIRE(parts.size() == 2);
  CHECK(parts[0].regex.text() == U"ship to ");
  REQUIRE(parts[1].format != nullptr);
  CHECK(parts[1].format->name() == "a UK postcode");
  CHECK(parts[1].values == std::vector<std::u32string>{U"B33 8TH", U"M1 1AE", U"SW1A 1AA"});
}

TEST_CASE("any template has a price, on the scale of the search") {
  const Problem problem =
      problem_of({"job 1482 took 15ms", "job 77 took 340ms", "job 903 took 7ms"});
  const auto price = [&](std::string_view pattern) {
    return model::price(template_of(parse_regex(pattern), problem.examples), problem);
  };
  const Hypothesis best = model::search(problem).ranked.at(0);
  // The search adds up all its paths to one regex, so its own cost can be a little lower.
  CHECK(std::abs(model::price(best.shape, problem) - best.cost) < 2);
  CHECK(price(R"(job \d+ took \d+ms)") < price(R"(job \d{2,77} took [0-7]+ms)"));
  CHECK(price(R"(job \d+ took \d+ms)") < price(".+"));
  CHECK(std::isfinite(price(R"((?:job|task) (?:\d\d?)+ took (?:15|340|7)ms(?: again)?)")));
  CHECK(std::isinf(price(R"(job \d{4} took \d+ms)")));
}

TEST_CASE("a stricter and a looser reading stand beside the first") {
  for (const Lines& examples : {Lines{"lot 12 of oak", "lot 345 of larch", "lot 6789 of fir"},
                                Lines{"q7z", "q310z", "q45z"}}) {
    const std::vector<Hypothesis> ranked = model::search(problem_of(examples)).ranked;
    const auto inside = [](const Regex& a, const Regex& b) {
      return !shortest_only_in(a, b) && shortest_only_in(b, a);
    };
    const Regex& first = ranked.at(0).regex;
    CHECK(std::any_of(ranked.begin(), ranked.end(),
                      [&](const Hypothesis& h) { return inside(h.regex, first); }));
    CHECK(std::any_of(ranked.begin(), ranked.end(),
                      [&](const Hypothesis& h) { return inside(first, h.regex); }));
  }
}

TEST_CASE("the whole version space is never worse than the beam, or says that it is too large") {
  Problem problem = problem_of({"ab-1", "cd-22", "e-333"});
  const double by_beam = model::search(problem).ranked.at(0).cost;
  problem.search = Search::vsa;
  CHECK(model::search(problem).ranked.at(0).cost <= by_beam);
  std::mt19937 random(3);
  Lines noise(8);
  for (std::string& line : noise) {
    while (line.size() < 200) line += random_line(random);
  }
  problem = problem_of(noise);
  problem.search = Search::vsa;
  CHECK_THROWS_AS(model::search(problem), LimitError);
}

TEST_CASE("a table keeps its columns under a header") {
  check(first_for({"name,age,city", "Ada,30,Paris", "Bo,41,New York", "Eve,27,Rome"}),
        {"Cy,5,Oslo"}, {"Oslo", "Cy 5 Oslo"});
}

TEST_CASE("a reserved name is refused only as a whole line") {
  check(first_for({"alpha", "bravo", "delta", "echo"}, {"root", "admin"}),
        {"chroot", "sysadmin", "kilo"}, {"root", "admin"});
}

TEST_CASE("listed words are not split at a letter that they share") {
  CHECK(text_of(first_for({"x:all 1", "y:amd64 2", "z:all 3", "w:amd64 5"})).find("(?:ll|") ==
        std::string::npos);
}

TEST_CASE("every hypothesis is sound before anything verifies it") {
  std::mt19937 random(1);
  for (int round = 0; round < 1500; ++round) {
    const std::string lead = round % 2 == 0 ? random_line(random) : "";
    Lines examples(1 + random() % 5);
    for (std::string& line : examples) line = lead + random_line(random);
    Lines negatives(round % 3 == 0 ? 2 : 0);
    for (std::string& line : negatives) line = lead + random_line(random);
    std::erase_if(negatives, [&](const std::string& line) {
      return std::count(examples.begin(), examples.end(), line) > 0;
    });
    CAPTURE(round, examples, negatives);
    const Hypotheses found = model::search(problem_of(examples, negatives));
    // No lookahead can exclude a negative from samples that span lines.
    const auto spans_lines = [](const std::string& line) {
      return line.find('\n') != std::string::npos;
    };
    REQUIRE((!found.ranked.empty() ||
             (!negatives.empty() && std::ranges::any_of(examples, spans_lines))));
    double total = 0;
    for (const Hypothesis& hypothesis : found.ranked) {
      check(hypothesis.regex, examples, negatives);
      total += hypothesis.probability;
    }
    CHECK(total <= 1);
  }
}

}  // namespace
}  // namespace inferex
