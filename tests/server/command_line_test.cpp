#include <algorithm>

#include "tests/server/editor.h"
#include "tests/support/catch.h"

using namespace inferex::testing;
using namespace std::string_literals;

namespace {

std::string only_line(const std::string& text) {
  REQUIRE(std::count(text.begin(), text.end(), '\n') == 1);
  return text.substr(0, text.size() - 1);
}

void check_refusal(const Outcome& outcome, const std::string& cause) {
  CHECK(outcome.status == 2);
  CHECK(outcome.output.empty());
  CHECK_THAT(only_line(outcome.errors), contains_text(cause));
}

}  // namespace

TEST_CASE("the best regex is alone on standard output") {
  const Outcome piped = run({}, tickets);
  CHECK(piped.status == 0);
  CHECK(piped.errors.empty());
  CHECK(matches(only_line(piped.output), "XY-999"));
  CHECK_FALSE(matches(only_line(piped.output), "no ticket"));
  CHECK(run({TemporaryFile(tickets).path()}).output == piped.output);
}

TEST_CASE("a file gives the same regex however it was saved") {
  const std::string saved = GENERATE("AB-12\r\nCD-345\r\nEF-6789\r\n"s, "AB-12\rCD-345\rEF-6789\r"s,
                                     "\xEF\xBB\xBF"
                                     "AB-12\nCD-345\nEF-6789"s,
                                     "\nAB-12\n \t\r\n\nCD-345\nEF-6789\n\n"s);
  CHECK(run({}, saved).output == run({}, tickets).output);
}

TEST_CASE("trailing spaces are part of a sample, and a note says so") {
  const Outcome outcome = run({}, "AB-12 \nCD-345\n");
  CHECK(matches(only_line(outcome.output), "AB-12 "));
  CHECK_THAT(outcome.errors, contains_text("at the end of 1 line"));
}

TEST_CASE("a large input is read whole, from a file or a pipe") {
  std::string many;
  for (int i = 0; i < 40'000; ++i) many += "id-" + std::to_string(i) + "\r\n";
  many += "id-7x";
  const std::string regex = only_line(run({TemporaryFile(many).path()}).output);
  CHECK(matches(regex, "id-39999"));
  CHECK(matches(regex, "id-7x"));
  CHECK(only_line(run({}, many).output) == regex);
  check_refusal(run({TemporaryFile(many + "\n\xe9").path()}), "line 40,002");
}

TEST_CASE("bad input gets a one-line cause and status 2") {
  check_refusal(run({}, ""), "empty");
  check_refusal(run({}, " \n\r\n"), "blank");
  check_refusal(run({"/no/such/file"}), "/no/such/file: No such file");
  check_refusal(run({"/"}), "directory");
  check_refusal(run({},
                    "\xFF\xFE"
                    "a\0\n\0"s),
                "UTF-16");
  check_refusal(run({}, "a\0b\0\n\0"s), "UTF-16");
  check_refusal(run({}, "tea\ncaf\xe9\n"), "line 2 is not UTF-8; if it is Latin-1");
  check_refusal(run({}, std::string(200'000, 'a')), "limit");
  check_refusal(run({"--negatives", TemporaryFile("AB-12").path()}, tickets), "AB-12");
}

TEST_CASE("bad usage gets a one-line cause and status 2") {
  check_refusal(run({"--nope"}), "--nope");
  check_refusal(run({"--top", "0"}), "--top");
  check_refusal(run({"--top", "-1"}), "--top");
  check_refusal(run({"--dialect", "klingon"}), "javascript");
  check_refusal(run({"--literal", "klingon"}), "python");
  check_refusal(run({"--grammar", "klingon"}), "paper");
  check_refusal(run({"--describe", " "}), "empty");
  check_refusal(run({"--negatives", "-"}, tickets), "both");
}

TEST_CASE("--help and --version succeed") {
  CHECK(run({"--help"}).status == 0);
  CHECK_THAT(run({"--help"}).output, contains_text("--negatives"));
  CHECK(run({"--version"}).output.starts_with("inferex "));
}

TEST_CASE("flags shape the output") {
  const auto with = [](std::vector<std::string> flags) {
    return run(std::move(flags), tickets).output;
  };
  CHECK(with({}).starts_with("^"));
  CHECK_FALSE(with({"--no-anchors"}).starts_with("^"));
  CHECK(with({"--dialect", "ruby"}).starts_with("\\A"));
  CHECK(with({"--literal", "python"}).ends_with("$\"\n"));
  CHECK(with({"--literal", "python", "--values"}).ends_with("\\Z\"\n"));
  CHECK(with({"--literal", "shell", "--dialect", "re2"}).starts_with("'^"));
  CHECK_THAT(with({"--named-groups"}), contains_text("(?<"));
  CHECK(run({"--exactly"}, "node1\nnode3\nnode2\nnode4\n").output == "^node[1-4]$\n");
  CHECK_THAT(run({"--explain"}, tickets).errors, contains_text("capital"));
  const std::string three = with({"--top", "3"});
  CHECK(std::count(three.begin(), three.end(), '\n') == 3);
  CHECK(three.starts_with(with({})));
  CHECK_FALSE(matches(only_line(with({"--negatives", TemporaryFile("XY-999").path()})), "XY-999"));
}

TEST_CASE("--json gives the result of inferex/infer") {
  const Json result =
      Json::parse(run({"--json", "--grammar", "paper", "--search", "astar"}, "a1\nb22\n").output);
  CHECK(result.at("optimal") == true);
  CHECK(result ==
        Editor().result("inferex/infer",
                        {{"examples", {"a1", "b22"}}, {"grammar", "paper"}, {"search", "astar"}}));
}

TEST_CASE("terminal escapes in notes stay text") {
  const Outcome outcome =
      run({"--top", "5", "--explain"}, "\x1b[31m{}odd\n11\n22\n33\n44\n55\n66\n");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.errors, contains_text("\\x1b[31m{}odd"));
  CHECK_THAT(outcome.errors + outcome.output + run({"\x1b[2J"}).errors, !contains_text("\x1b"));
}

TEST_CASE("--describe reads standard input only when it is named") {
  const Outcome alone = run({"--describe", "3 digits"}, "", Wiring::terminal);
  CHECK(alone.status == 0);
  CHECK(matches(only_line(alone.output), "123"));
  CHECK(run({"--describe", "3 digits"}, tickets).output == alone.output);
  CHECK(matches(only_line(run({"--describe", "3 digits", "-"}, "1234\n").output), "1234"));
  check_refusal(run({"--describe", "3 digits", "-"}, ""), "empty");
}

TEST_CASE("a description that is not understood gives status 1 and no regex") {
  const Outcome outcome = run({"--describe", "frobnicate the wibble"});
  CHECK(outcome.status == 1);
  CHECK(outcome.output.empty());
  CHECK_FALSE(outcome.errors.empty());
}
