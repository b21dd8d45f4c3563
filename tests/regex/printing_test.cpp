#include <utility>

#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/dialects/print.h"
#include "engine/dialects/read.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "tests/regex/oracles.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

using Rewrites = std::vector<std::pair<std::string, std::string>>;

std::string bare(const Regex& regex, Dialect dialect = Dialect::javascript) {
  return print(regex, {.dialect = dialect, .anchors = false}).text;
}

std::string anchored(std::string_view pattern, Dialect dialect = Dialect::javascript) {
  return print(parse_regex(pattern, Notation::boolean), {.dialect = dialect}).text;
}

Pattern print_for(std::string_view pattern, const std::vector<std::string_view>& samples,
                  PrintOptions options) {
  options.samples = samples;
  for (const std::string_view sample : samples) options.hazards.scan(sample);
  return print(parse_regex(pattern), options);
}

TEST_CASE("what an expert would type is printed back unchanged") {
  for (const char* pattern :
       {R"(\d{2}:\d{2}:\d{2})", R"(\d{1,3}(?:\.\d{1,3}){3})", R"(www\.[\w.-]+ 000)",
        R"("[^"]*" [^ ]+ .+)", R"([+-]?[0-9a-f]{8,})", R"([A-Za-z][a-z0-9]*\t\D)",
        R"(\w+(?:, \w+)*)", R"((?:INFO|WARN) é/#,-)", R"([\p{L}\p{M}]+ \p{L})",
        R"(\x1B\[\u200B[ -~])", R"((?<pid>\d+)\b)", R"((?:[0-9a-f]{2})+)"}) {
    CHECK(bare(normal_form(parse_regex(pattern))) == pattern);
  }
}

TEST_CASE("each dialect has its own spelling") {
  const Regex regex = parse_regex(R"((?<user_id>\d+)(?:@\w)?)");
  const Rewrites expected{{"javascript", R"(^(?<user_id>\d+)(?:@\w)?$)"},
                          {"python", R"((?a)\A(?P<user_id>\d+)(?:@\w)?\Z)"},
                          {"pcre", R"(\A(?<user_id>\d+)(?:@\w)?\z)"},
                          {"re2", R"(^(?P<user_id>\d+)(?:@\w)?$)"},
                          {"rust", R"(^(?P<user_id>[0-9]+)(?:@[A-Za-z0-9_])?$)"},
                          {"java", R"(\A(?<userId>\d+)(?:@\w)?\z)"},
                          {"dotnet", R"(\A(?<user_id>[0-9]+)(?:@[A-Za-z0-9_])?\z)"},
                          {"ruby", R"(\A(?<user_id>\d+)(?:@\w)?\z)"},
                          {"ere", R"(^([0-9]+)(@[A-Za-z0-9_])?$)"},
                          {"vim", R"(\v\C^(\d+)%(\@\w)?$)"},
                          {"html", R"(^(?<user_id>\d+)(?:@\w)?$)"},
                          {"icu", R"(\A(?<userId>[0-9]+)(?:@[A-Za-z0-9_])?\z)"},
                          {"postgresql", R"(^([0-9]+)(?:@[A-Za-z0-9_])?$)"},
                          {"erlang", R"(\A(?<user_id>\d+)(?:@[A-Za-z0-9_])?\z)"}};
  Rewrites printed;
  for (const Dialect dialect : all_dialects())
    printed.emplace_back(name_of(dialect), print(regex, {.dialect = dialect}).text);
  CHECK(printed == expected);
}

TEST_CASE("groups get valid, distinct names, or a map of their numbers") {
  const Regex regex = parse_regex(R"((?<n>a)(?:bc)?(?<n>d)(?<9>e))");
  CHECK(bare(regex) == "(?<n>a)(?:bc)?(?<n2>d)(?<field9>e)");
  CHECK(print(regex, {.dialect = Dialect::ere}).notes.at(0).ends_with("1 n, 3 n2, 4 field9."));
}

TEST_CASE("a stand-in comes with its meaning and a note") {
  const Regex letters = parse_regex(R"(\p{L}+)");
  CHECK(bare(letters, Dialect::python) == R"([^\W\d_]+)");
  CHECK(bare(parse_regex(R"([\p{L}\d_.-])"), Dialect::python) == R"([\w.-])");
  for (const Dialect dialect : {Dialect::python, Dialect::ere, Dialect::vim}) {
    const Pattern pattern = print(letters, {.dialect = dialect});
    CHECK(pattern.notes.size() == 1);
    CHECK(shortest_only_in(pattern.meaning.value_or(letters), letters));
    CHECK_FALSE(shortest_only_in(letters, pattern.meaning.value_or(letters)));
  }
  CHECK_FALSE(print(letters).meaning);
  CHECK(print(letters).needs_unicode_flag);
}

TEST_CASE("hazards in the samples change the spelling") {
  CHECK(print_for(".+", {"a\rb"}, {}).text == R"(^[^\n]+$)");
  CHECK(print_for(".+", {"a\rb"}, {.dialect = Dialect::re2}).text == "^.+$");
  CHECK(print_for(".{2}", {"a😀"}, {}).needs_unicode_flag);
  CHECK_FALSE(print_for(".{2}", {"aé"}, {}).needs_unicode_flag);
}

TEST_CASE("what a dialect cannot say is refused") {
  CHECK(anchored("a{1500,2200}", Dialect::re2) == "^a{1000}a{500,1000}a{0,200}$");
  CHECK_THROWS_AS(anchored("(a{40}b){40}", Dialect::re2), Inexpressible);
  CHECK_THROWS_AS(anchored(R"(\p{L}{300})", Dialect::rust), Inexpressible);
  CHECK_THROWS_AS(anchored(R"(a\nb)", Dialect::ere), Inexpressible);
  CHECK_THROWS_AS(anchored("a&b"), Inexpressible);
  CHECK_THROWS_AS(anchored("~(.*a.{20})", Dialect::re2), Inexpressible);
}

TEST_CASE("& and ~ become plain regexes or lookaheads") {
  CHECK(anchored(R"(~(.*\d.*))") == R"(^\D*$)");
  CHECK(anchored(R"([a-z]+&.{2,9})") == "^[a-z]{2,9}$");
  CHECK(anchored(R"(.*(\b[a-z]+\b&.*ing).*)") == R"(^.*\b[a-z]*ing\b.*$)");
  CHECK(anchored(R"(\w+&.{8,}&.*\d.*&~(.*__))") == R"(^(?=.*\d)(?!.*__$)\w{8,}$)");
  CHECK(anchored(".*cat.*&.*dog.*", Dialect::re2) == "^.*(?:cat.*dog|dog.*cat).*$");
  CHECK(print(parse_regex("~(.*a.{20})", Notation::boolean), {.anchors = false}).text ==
        "^(?!.*a.{20}$).*$");
}

TEST_CASE("conditions on separated fields are checked in copies of the line") {
  const Regex regex =
      parse_regex("([a-z]+&.*ab.*&.*cd.*&.*ef.*&.*gh.*&~(.*xy.*)),\\d", Notation::boolean);
  const Lines lines{"ghefcdab,1", "ghefcd,1", "ghefcdabxy,1", "ghefcd,ab1"};
  CHECK(matched_by_pcre2(print(regex, {.dialect = Dialect::pcre}).text, lines) == Lines{lines[0]});
}

TEST_CASE("what is printed reads back as the same language, in every dialect") {
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    const Regex regex = random_tree(random, 3, Operators::with_boundary);
    for (const Dialect dialect : all_dialects()) {
      const Pattern pattern = print(regex, {.dialect = dialect});
      INFO(pattern.text);
      REQUIRE(same_language(read_pattern(pattern, dialect, {}), regex));
    }
  }
}

TEST_CASE("a pattern is read as its own engine reads it") {
  const auto takes = [](Dialect dialect, const std::string& text, std::string_view line) {
    Hazards hazards;
    hazards.scan(line);
    return Matcher(read_pattern({text}, dialect, hazards)).matches(line);
  };
  using enum Dialect;
  CHECK(takes(python, R"(\d)", "٣"));
  CHECK_FALSE(takes(python, R"((?a)\d)", "٣"));
  CHECK(takes(python, "^a$", "a\n"));
  CHECK_FALSE(takes(re2, "^a$", "a\n"));
  CHECK(takes(re2, ".", "\r"));
  CHECK_FALSE(takes(javascript, ".", "\r"));
  CHECK(takes(ere, R"([a\-z])", "b"));
  CHECK_FALSE(takes(pcre, R"([a\-z])", "b"));
  CHECK(takes(pcre, "😀{2}", "😀😀"));
  CHECK_FALSE(takes(dotnet, "😀{2}", "😀😀"));
  CHECK_FALSE(takes(javascript, ".", "😀"));
  CHECK(takes(vim, R"(\v\C^%(.*b$)@!\w+$)", "ba"));
  CHECK_FALSE(takes(vim, R"(\v\C^%(.*b$)@!\w+$)", "ab"));
  for (const auto& [dialect, text] :
       std::vector<std::pair<Dialect, std::string>>{{ere, R"(\d)"},
                                                    {ere, "(?:a)"},
                                                    {postgresql, "a{256}"},
                                                    {re2, "(?=a)a"},
                                                    {javascript, R"(a\z)"},
                                                    {javascript, R"(\p{L})"},
                                                    {html, R"([\w-])"},
                                                    {vim, R"(\v\Ca@b)"},
                                                    {python, "(?<n>a)"}}) {
    INFO(text);
    CHECK_THROWS_AS(read_pattern({text}, dialect, {}), InputError);
  }
}

TEST_CASE("a file's lines may keep their endings, which no class takes") {
  const auto on = [](RunOn run_on, Dialect dialect) {
    return print(parse_regex("a,[^,]+"), {.dialect = dialect, .run_on = run_on}).text;
  };
  CHECK(on(RunOn::values, Dialect::python) == R"(\Aa,[^,]+\Z)");
  CHECK(on(RunOn::lines, Dialect::python) == R"(^a,[^,\n]+$)");
  CHECK(on(RunOn::crlf_lines, Dialect::ruby) == R"(\Aa,[^,\n\r]+\r?\Z)");
  CHECK(on(RunOn::crlf_lines, Dialect::javascript) == R"(^a,[^,\n\r]+\r?$)");
  CHECK(on(RunOn::crlf_lines, Dialect::re2) == on(RunOn::values, Dialect::re2));
}

TEST_CASE("PCRE2 takes the lines that the tree describes") {
  std::mt19937 random(6);
  const Lines lines = all_lines(tree_alphabet, 4);
  constexpr int rounds = 1500;
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    const Regex regex = random_tree(random, 3, Operators::all);
    if (same_language(regex, Regex::nothing())) continue;
    // What is printed for RE2 has no lookahead, and PCRE2 reads it too.
    const Dialect dialect = round % 2 == 0 ? Dialect::pcre : Dialect::re2;
    try {
      const std::string text = print(regex, {.dialect = dialect}).text;
      INFO(show(regex) << " as " << text);
      REQUIRE(matched_by_pcre2(text, lines) == matched_by_definition(regex, lines));
    } catch (const Inexpressible&) {
      ++refused;
    }
  }
  CHECK(refused < rounds / 100);
}

TEST_CASE("without anchors, a search still takes each sample whole") {
  CHECK(bare(parse_regex("a|GET|ab|GETX")) == "ab|a|GETX|GET");
  CHECK(bare(parse_regex(R"(\d+|\d+px)")) == R"(\d+px|\d+)");
  CHECK(print_for("a?(?:ab)?", {"a"}, {.anchors = false}).text == "a?(?:ab)?");
  CHECK(print_for("a?(?:ab)?", {"ab"}, {.anchors = false}).text == "a?(?:ab)?$");

  std::mt19937 random(7);
  const Lines lines = all_lines(tree_alphabet, 4);
  for (int round = 0; round < 1500; ++round) {
    const Regex regex = random_tree(random, 3, Operators::with_boundary);
    const Lines matched = matched_by_automaton(regex, lines);
    const std::vector<std::string_view> samples(matched.begin(), matched.end());
    const std::string text =
        print(regex, {.dialect = Dialect::pcre, .anchors = false, .samples = samples}).text;
    INFO(text);
    REQUIRE(matched_by_pcre2(text, matched) == matched);
  }
}

TEST_CASE("the normal form is what a person would type") {
  const Rewrites rewrites{{R"(\d\d\d)", R"(\d{3})"},
                          {R"(\d\d*)", R"(\d+)"},
                          {"abb*c*cd", "ab+c+d"},
                          {"x(?:a|b|[0-9]|)", "x[0-9ab]?"},
                          {"(?:[a-z]{1,4}){1,20}", "[a-z]{1,80}"},
                          {"[a-z]?[a-z]?[a-z]?", "[a-z]{0,3}"},
                          {"[a-z]+[a-z0-9]+", "[a-z][a-z0-9]+"},
                          {R"(.+\d*)", ".+"},
                          {R"(\d+\.?\d*)", R"(\d+(?:\.\d*)?)"},
                          {R"(\d*\.?\d+)", R"((?:\d*\.)?\d+)"},
                          {"(?:[a-z]+-?)+", "[a-z]+(?:-[a-z]+)*-?"},
                          {R"(/\w+(?:/\w+)*)", R"((?:/\w+)+)"},
                          {R"((?:\d+|x)+)", "[0-9x]+"},
                          {R"((?:.*\d.*){3,})", R"((?:\D*\d){3}.*)"}};
  for (const auto& [before, after] : rewrites)
    CHECK(bare(normal_form(parse_regex(before))) == after);
}

TEST_CASE("the normal form keeps the language") {
  std::mt19937 random(8);
  std::vector<Regex> trees = all_trees(5);
  for (int round = 0; round < 10'000; ++round) {
    trees.push_back(
        random_tree(random, 1 + round % 3, round % 4 == 0 ? Operators::all : Operators::plain));
  }
  for (const Regex& regex : trees) {
    if (!same_language(normal_form(regex), regex, 1'000'000)) FAIL(show(regex));
  }
  SUCCEED();
}

TEST_CASE("an ambiguous loop is rewritten, also when it comes from a conjunction") {
  for (const char* pattern : {"(?:,[a-z]{3,4}x?)*", "(?:a|b|ab)*c", "(?:-[a-z]*ab[a-z]*)+"}) {
    const Regex regex = parse_regex(pattern);
    const Regex safe = with_safe_loops(regex);
    INFO(pattern);
    CHECK(backtracks_exponentially(regex));
    CHECK_FALSE(backtracks_exponentially(safe));
    CHECK(same_language(safe, regex));
  }
  CHECK_FALSE(backtracks_exponentially(parse_regex(anchored("(-([a-z]+&.*ab.*))+"))));
}

TEST_CASE("steep backtracking is rewritten away, and the language kept") {
  const Rewrites rewrites{{R"(\d+(?:,*\d+){0,9})", R"(\d+(?:,+\d+){0,9})"},
                          {"(?:[a-z]+ ?){1,8}", "[a-z]+(?: [a-z]+){0,7} ?"},
                          {R"(.*,.*,.*\d)", R"([^,]*,[^,]*,.*\d)"},
                          {R"((?:.*\d+){4}.*)", R"((?:\D*\d){4}.*)"},
                          {".+ from .+ to .+", ".+ from .+ to .+"},
                          {".+,.+", ".+,.+"}};
  for (const auto& [before, after] : rewrites) CHECK(bare(parse_regex(before)) == after);
  CHECK(bare(parse_regex(".*,.*,.*"), Dialect::re2) == ".*,.*,.*");
  for (const char* pattern :
       {R"(\d+(?:,?\d+){4,9})", R"((?:\d+,?){12})", R"((?:.*\b[a-z]+\b){10}.*)",
        R"(\S+:\S+/\S+=\S+)", R"(\w{1,9}(?: ?\w{1,9}){0,8})", ".*cats.*dogs.*owls.*eels.*!",
        R"((?<a>.+),(?<b>.+),(?<c>.+);)", R"(.+:\S+:\S+:\S+)", R"(\s*\w*\s*\w*\s*\w*\s*!)",
        "(?:[A-Za-z][a-z]*){1,6}"}) {
    const Regex regex = parse_regex(pattern);
    const Regex safe = with_safe_loops(regex);
    INFO(pattern << " as " << print(safe).text);
    CHECK(ways_to_backtrack(regex) >= steep_ways);
    CHECK(ways_to_backtrack(safe) < steep_ways);
    CHECK(same_language(safe, regex));
  }
}

TEST_CASE("exponential shapes are told from safe ones") {
  std::string optionals;
  for (int i = 0; i < 30; ++i) optionals += "[a-z]?";
  for (const char* slow :
       {optionals.c_str(), "(?:[a-z]+-?)+", "(?:[a-z]{1,4}){1,20}", R"((?:\w|\d)+)", "(?:a|b|ab)*c",
        "(?:a+)+", "(?:.+,)+", "(?:(?:a?|b?)c)+", "x(?:y(?<n>a*b*)*)?"}) {
    INFO(slow);
    CHECK(backtracks_exponentially(parse_regex(slow)));
  }
  for (const char* safe :
       {R"(\w+(?:, \w+)*)", "[a-z]+(?:-[a-z]+)*", R"(\d{1,3}(?:\.\d{1,3}){3})", "(?:[0-9a-f]{2})+",
        "(?:far|foo|fo,)+", R"((?:[^"\\]|\\.)*)", R"((?:\d*[a-z])+)", ".+,.+,.+[0-9]", "(?:a?)*",
        R"((?:\d+px;|\d+em;)+)", "a?b?c?d?e?f?g?h?i?j?k?l?m?"}) {
    INFO(safe);
    CHECK_FALSE(backtracks_exponentially(parse_regex(safe)));
  }
}

}  // namespace
}  // namespace inferex::test
