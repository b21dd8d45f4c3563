#include <set>

#include "engine/text/errors.h"
#include "tests/infer/selection.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

Candidate exactly(const Strings& strings, Request request = {}) {
  request.exactly = true;
  const Result result = infer_from({strings}, request);
  REQUIRE(result.candidates.size() == 1);
  return result.candidates[0];
}

std::string listed(const Strings& strings) {
  return exactly(strings, {.print = {.anchors = false}}).pattern.text;
}

}  // namespace

TEST_CASE("a list says once what its strings share") {
  CHECK(listed({"v1.0"}) == R"(v1\.0)");
  CHECK(listed({"node1", "node2", "node3", "node4"}) == "node[1-4]");
  CHECK(listed({"color", "colour"}) == "colou?r");
  CHECK(listed({"Monday", "Tuesday", "Friday"}) == "(?:Fri|Mon|Tues)day");
  CHECK(listed({"a1.png", "a2.png", "b1.png", "b2.png"}) == R"([ab][12]\.png)");
  CHECK(listed({"cat", "cow", "cat"}) == "cat|cow");
  Strings numbers;
  for (int n = 100; n < 1000; ++n) numbers.push_back(std::to_string(n));
  CHECK(listed(numbers) == R"([1-9]\d{2})");
}

TEST_CASE("a list matches its strings and no others, in whatever order they come") {
  Strings all{""};
  for (std::size_t i = 0; all[i].size() < 5; ++i) {
    for (const char* next : {"a", "]", "é"}) all.push_back(all[i] + next);
  }
  for (unsigned seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    Strings strings(1 + dice.below(40));
    for (std::string& string : strings) string = dice.pick(all);
    const Candidate list = exactly(strings);
    CAPTURE(strings, list.pattern.text);
    CHECK(Judge(list).count(strings) == strings.size());
    CHECK(Judge(list).count(all) == std::set(strings.begin(), strings.end()).size());
    dice.shuffle(strings);
    CHECK(exactly(strings).pattern.text == list.pattern.text);
  }
}

TEST_CASE("a list is limited by its distinct strings") {
  Dice dice(1);
  const Strings many = dice.lines("%x", 2'200);
  CHECK(Judge(exactly(many)).count(many) == many.size());
  Strings nested{"a"};
  while (nested.size() < 190) nested.push_back(nested.back() + dice.text("abc", 1, 1));
  CHECK(Judge(exactly(nested)).count(nested) == nested.size());
  CHECK(listed(Strings(50'000, "again")) == "again");
  CHECK_THROWS_WITH(exactly(dice.lines("%x", 2'300)),
                    "the strings to list take more than the limit of 20,000 bytes");
  CHECK_THROWS_AS(exactly({"a"}, {.description = "a letter"}), InputError);
}

}  // namespace inferex::test
