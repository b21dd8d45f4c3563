#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/dialects/print.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/parse.h"
#include "engine/text/cancellation.h"
#include "engine/text/utf8.h"
#include "tests/regex/oracles.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

Regex boolean(std::string_view pattern) { return parse_regex(pattern, Notation::boolean); }

std::string repeated(std::string_view unit, std::size_t count) {
  std::string text;
  while (count-- > 0) text += unit;
  return text;
}

TEST_CASE("UTF-8 round-trips, and each invalid byte becomes U+FFFD") {
  CHECK(decode_utf8("aé中😀") == U"aé中😀");
  CHECK(encode_utf8(U"aé中😀") == "aé中😀");
  CHECK(
      is_valid_utf8("eight by"
                    "tes, then é"));
  for (const std::string bad :
       {"\xFF", "\xC0\xAF", "\xED\xA0\x80", "\xE4\xB8", "\xF4\x90\x80\x80"}) {
    CHECK_FALSE(is_valid_utf8("more than eight bytes" + bad));
    CHECK(decode_utf8(bad) == std::u32string(bad.size(), 0xFFFD));
  }
}

TEST_CASE("set operations agree with membership") {
  std::mt19937 random(1);
  const auto random_set = [&] {
    std::u32string members(random() % 8, 0);
    for (char32_t& c : members) c = random() % 10;
    return CharSet::of(members);
  };
  for (int round = 0; round < 300; ++round) {
    const CharSet a = random_set();
    const CharSet b = random_set();
    const char32_t c = random() % 11;
    REQUIRE((a | b).contains(c) == (a.contains(c) || b.contains(c)));
    REQUIRE((a & b).contains(c) == (a.contains(c) && b.contains(c)));
    REQUIRE((a - b).contains(c) == (a.contains(c) && !b.contains(c)));
    REQUIRE((a | b).size() + (a & b).size() == a.size() + b.size());
    REQUIRE(a.includes(b) == (b - a).empty());
    REQUIRE(a.intersects(b) == !(a & b).empty());
    REQUIRE((~(a | b) == (~a & ~b)));
  }
}

TEST_CASE("the factories simplify") {
  CHECK(parse_regex("a(?:b(?:))[c]") == Regex::literal(U"abc"));
  CHECK(parse_regex("ab|(?:cd|ab)") == parse_regex("ab|cd"));
  CHECK(parse_regex("ab|cd") != parse_regex("cd|ab"));
  CHECK(parse_regex("a{1}b{0}") == Regex::literal(U"a"));
  CHECK(Regex::concat({Regex::boundary(), Regex::set({})}) == Regex::nothing());
  CHECK(parse_regex(R"((?:a\b)+)").holds(Regex::Kind::boundary));
}

TEST_CASE("the parser reads both notations") {
  CHECK(boolean("a|b&~cd*") == boolean("a|(b&((~c)(d*)))"));
  CHECK(boolean("~a*") == boolean("(~a)*"));
  CHECK(parse_regex("a&~b") == Regex::literal(U"a&~b"));
  CHECK(parse_regex(R"(^\x41\u00e9\x{1F600}\.{$)") == Regex::literal(U"Aé😀.{"));
  CHECK(parse_regex("[]a-c-]") == Regex::set(CharSet::of(U"]abc-")));
  CHECK(parse_regex("(?P<id>a+?)") == Regex::capture("id", parse_regex("a+")));
}

TEST_CASE("the parser refuses what is malformed or too large") {
  for (const char* bad : {"(a", "a)", "[a", "[z-a]", "*a", "a**", "a{3,2}", "a\\", "\\q", "a$b",
                          "(?=a)", "\\x{110000}", "a{99999999999}", "\xFF"}) {
    INFO(bad);
    CHECK_THROWS_AS(parse_regex(bad), InputError);
  }
  CHECK_THROWS_AS(parse_regex(repeated("(", 100'000)), InputError);
  CHECK_THROWS_AS(boolean(repeated("~", 100'000) + "a"), InputError);
  CHECK_THROWS_AS(boolean(repeated("(", 100) + "a" + repeated(repeated("?", 50) + ")", 100)),
                  InputError);
}

TEST_CASE("the matcher agrees with the definitions on every small tree") {
  const Lines lines = all_lines(U"ab-", 4);
  for (const Regex& regex : all_trees(5)) {
    if (matched_by_automaton(regex, lines) != matched_by_definition(regex, lines))
      FAIL(show(regex));
  }
  SUCCEED();
}

TEST_CASE("the matcher agrees with the definitions on random trees") {
  std::mt19937 random(2);
  const Lines lines = all_lines(tree_alphabet, 4);
  for (int round = 0; round < 1000; ++round) {
    const Regex regex = random_tree(random, 4, Operators::all);
    INFO(show(regex));
    REQUIRE(matched_by_automaton(regex, lines) == matched_by_definition(regex, lines));
  }
}

TEST_CASE("lines in a batch get the verdicts that they get alone") {
  std::mt19937 random(12);
  Lines texts = all_lines(tree_alphabet, 3);
  texts.emplace_back("aé");
  std::ranges::shuffle(texts, random);
  const std::vector<std::string_view> lines(texts.begin(), texts.end());
  for (int round = 0; round < 200; ++round) {
    const Regex regex = random_tree(random, 4, Operators::all);
    INFO(show(regex));
    Matcher alone(regex);
    std::vector<char> expected(lines.size());
    std::ranges::transform(lines, expected.begin(), [&](auto line) { return alone.matches(line); });
    Matcher batched(regex);
    std::vector<char> verdicts(lines.size());
    batched.match_each(lines, verdicts);
    REQUIRE(verdicts == expected);
    REQUIRE(std::cmp_equal(batched.first_miss(lines),
                           std::ranges::find(expected, 0) - expected.begin()));
  }
}

TEST_CASE("the matcher reads characters, not bytes") {
  Matcher matcher(parse_regex(R"(\p{L}{2}[😀-🙏]?)"));
  CHECK(matcher.matches("я中😁"));
  CHECK(matcher.matches(U"éa"));
  CHECK_FALSE(matcher.matches("é"));
  CHECK_FALSE(matcher.matches("a\xC3"));
  CHECK(matcher.longest_prefix("я中😁!") == 9);
  CHECK_FALSE(matcher.longest_prefix("1"));
  std::vector<std::size_t> lengths{7};
  matcher.prefix_lengths("я中😁!", lengths);
  CHECK(lengths == std::vector<std::size_t>{5, 9});
}

TEST_CASE("the matcher stays right when its table fills and starts afresh") {
  constexpr std::size_t window = 24;
  std::mt19937 random(3);
  Matcher matcher(parse_regex("[ab]*a[ab]{24}"));
  for (const char decisive : {'a', 'b', 'a'}) {
    std::string line(100'000, 0);
    for (char& c : line) c = random() % 2 == 0 ? 'a' : 'b';
    line[line.size() - window - 1] = decisive;
    CHECK(matcher.matches(line) == (decisive == 'a'));
  }
}

TEST_CASE("long literals, sequences and counts need no deep stack") {
  const std::string line = repeated("a1", 50'000);
  for (const std::string& pattern :
       {line, repeated("[ab]\\d", 50'000), "(?:" + line + ")+", std::string("\\w{100000}")}) {
    CHECK(Matcher(parse_regex(pattern)).matches(line));
    CHECK_FALSE(same_language(parse_regex(pattern), parse_regex(pattern + "b"), 200'000));
  }
  CHECK(Matcher(parse_regex(repeated("a?", 10'000))).matches("aaaa"));
}

TEST_CASE("a witness is a shortest line that only one side matches") {
  std::mt19937 random(4);
  const Lines lines = all_lines(tree_alphabet, 4);
  for (int round = 0; round < 1000; ++round) {
    const Regex a = random_tree(random, 3, Operators::all);
    const Regex b = random_tree(random, 3, Operators::all);
    INFO(show(a) << " without " << show(b));
    const Regex only_a = Regex::both({a, Regex::negation(b)});
    const Lines expected = matched_by_definition(only_a, lines);
    const auto witness = shortest_only_in(a, b);
    if (!expected.empty()) REQUIRE((witness && witness->size() <= decode_utf8(expected[0]).size()));
    if (witness) REQUIRE(matched_by_definition(only_a, {encode_utf8(*witness)}).size() == 1);
    REQUIRE(same_language(a, b) == (!witness && !shortest_only_in(b, a)));
  }
}

TEST_CASE("a witness is readable where it can be") {
  const auto witness = [](std::string_view a, std::string_view b) {
    return encode_utf8(shortest_only_in(parse_regex(a), parse_regex(b)).value_or(U"none"));
  };
  CHECK(witness(".+", "[a-z]+") == "0");
  CHECK(witness("[^ ]+", "[!-~]+") == "é");
  CHECK(witness("\\d+", "\\w+") == "none");
  CHECK(witness("a\\nb?", "a\\n") == "a\nb");
}

TEST_CASE("equality sees through &, ~ and \\b") {
  CHECK(same_language(boolean("~(.*q.*)"), boolean("[^q]*")));
  CHECK(same_language(boolean(R"(.*(\b[a-z]+\b&.*ing).*)"), boolean(R"(.*\b[a-z]*ing\b.*)")));
  CHECK_FALSE(same_language(boolean(R"(.*\bcat\b.*)"), boolean(".*cat.*")));
}

TEST_CASE("each kind of long work stops once its thread's request is cancelled") {
  const Regex regex = parse_regex("(?:a|b)*ab");
  std::stop_source source;
  {
    const CancellationScope scope(source.get_token());
    CHECK(Matcher(regex).matches("bab"));
    source.request_stop();
    CHECK_THROWS_AS(Matcher(regex).matches("bab"), Cancelled);
    CHECK_THROWS_AS(surely_same_language(regex, parse_regex("a+b")), Cancelled);
    CHECK_THROWS_AS(normal_form(regex), Cancelled);
    CHECK_THROWS_AS(print(regex), Cancelled);
  }
  CHECK(Matcher(regex).matches("bab"));
}

TEST_CASE("a comparison past its limit says so") {
  CHECK_THROWS_AS(same_language(parse_regex(".*a.{30}"), parse_regex(".*a.{29}.")), LimitError);
}

}  // namespace
}  // namespace inferex::test
